"""A loss whose predictions and outcomes are labels."""

from collections.abc import Collection, Hashable, Mapping
from typing import Any, Protocol

import numpy as np

from .._data.codebook import Codebook
from .._data.inputs import broadcast_shape
from .._numbers.scalars import Array, gather, rounded
from .loss import Loss


class Tallies(Protocol):
    """What a loss may ask of the weight of each label, in many samples. Each answer is a set."""

    def cheapest(self) -> Array:
        """The actions with the least risk."""

    def heaviest(self) -> Array:
        """The labels with the greatest weight."""


class LabelLoss(Loss):
    """Its `value` takes one action and one label, and gives an integer or a Fraction."""

    # It asks one question of `Tallies`.
    minimizers: Any

    @property
    def actions(self) -> Collection[Hashable] | None:
        """What θ may be. None allows any label."""
        return None

    @property
    def labels(self) -> Collection[Hashable] | None:
        """What y may be, likewise."""
        return None

    def risks(self, shares: Mapping[Hashable, Any], whole: Any) -> dict[Hashable, Any]:
        """The risk of each action that can be best, when the labels' shares add up to `whole`."""
        return {
            action: sum(self.value(action, label) * share for label, share in shares.items())
            for action in self.actions or shares
        }

    def __call__(self, theta: Any, y: Any) -> Any:
        book = Codebook(self.actions, self.labels)
        y, theta = book.outcomes(y), book.predictions(theta, "theta")
        shape = broadcast_shape(theta.shape, y.shape, "y")
        values, places = book.paired(self.value, theta, y)
        return gather(np.array([rounded(value) for value in values])[places.ravel()], shape)
