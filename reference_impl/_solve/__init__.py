"""Minimizers, risks and certificates of samples. Nothing here knows a particular loss."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from .._data.groups import Groups
from .._loss import Ends, Loss
from . import answers, averages, cuts, general


class Samples(Groups):
    """Groups that answer the questions of a loss."""

    crossing = general.crossing
    mean = averages.mean
    split_points = cuts.split_points
    root_of_ratio = cuts.root_of_ratio


def solve(loss: Loss, batches: Iterable[tuple[Any, Groups]], count: int) -> Ends:
    """The least and the greatest minimizer of each of `count` samples."""
    with np.errstate(all="ignore"):
        found = [
            (
                places,
                loss.minimizers(Samples(data.y, data.weights, data.wants_fractions, data.boost)),
            )
            for places, data in batches
        ]
    return answers.merged(found, count)
