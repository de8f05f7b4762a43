"""The best constant of each loss, scored under every loss."""

import inspect
import math
from collections.abc import Iterable
from contextlib import suppress
from itertools import count
from typing import Any

import numpy as np

from .._data.groups import Groups
from .._loss import Loss, LossLike, checked, outcomes
from .._numbers.interval import solved
from .._numbers.rationals import Undefined
from .._numbers.scalars import Numbers, exact, in_short
from .._solve import solve
from .._solve.risks import risks
from ..losses import LOSSES, Square
from .reading import one_sample


class Table(dict[str, list[Any]]):
    """Columns by their titles, which is what a data frame is made from."""

    def __repr__(self) -> str:
        columns = [[title, *map(_cell, column)] for title, column in self.items()]
        aligned = [
            [(cell.rjust if place else cell.ljust)(max(map(len, column))) for cell in column]
            for place, column in enumerate(columns)
        ]
        return "\n".join(map("  ".join, zip(*aligned, strict=True)))


def baselines(
    y: Numbers, losses: Iterable[LossLike] | None = None, *, weights: Numbers = None
) -> dict[str, list[Any]]:
    """The scores to beat: a row for each loss's best constant, with its risk under every loss.

    The result is a dict of columns, which prints as a table and which `pandas.DataFrame` accepts.
    The constant is the midpoint of the minimizers. Under a loss that does not allow it as a
    prediction, its risk is ∞.

    Args:
        y: The outcomes, in one dimension.
        losses: By default, each built-in loss that has no parameter, allows `y` and has a
            minimizer on it.
        weights: How much each observation counts.

    Examples:
        >>> import reference_impl as ri
        >>> ri.baselines([1, 2, 9], [ri.Square(), ri.Absolute()])
        loss      constant  Square  Absolute
        Square           4   12.67     3.333
        Absolute         2   16.67     2.667
    """
    data = one_sample(Square(), y, weights, "for baselines")
    if losses is None:
        rows = _built_in_rows(data)
    else:
        rows = [(loss, _best_constant(loss, data)) for loss in map(checked, _listed(losses))]
    table = Table(loss=[], constant=[constant for _, constant in rows])
    for loss, _ in rows:
        title = _title(loss, table)
        table["loss"].append(title)
        table[title] = [_risk(loss, constant, data) for constant in table["constant"]]
    return table


def _listed(losses: Any) -> Iterable[Any]:
    if not isinstance(losses, Iterable):
        raise TypeError(f"losses must be a list, such as [Square()], not {type(losses).__name__}")
    return losses


def _built_in_rows(data: Groups) -> list[tuple[Loss, Any]]:
    rows = []
    kinds: Iterable[Any] = LOSSES
    for loss in (kind() for kind in kinds if not inspect.signature(kind).parameters):
        with suppress(ValueError):  # the data are outside its domain, or it has no minimizer
            rows.append((loss, _best_constant(loss, data)))
    return rows


def _best_constant(loss: Loss, data: Groups) -> Any:
    outcomes(loss, data.y[0])
    return solved(*solve(loss, data.batches(), 1, lambda _: "")).midpoint.item()


def _risk(loss: Loss, constant: Any, data: Groups) -> Any:
    if loss.theta_domain.holds(constant):
        with suppress(Undefined):  # a plain function states no domain
            return risks(loss, np.array([[constant]]), data).item()
    return math.inf


def _title(loss: Loss, taken: Table) -> str:
    name = repr(loss).removesuffix("()")
    titles = (f"{name} {number}" if number > 1 else name for number in count(1))
    return next(title for title in titles if title not in taken)


def _cell(value: Any) -> str:
    if isinstance(value, str):
        return value
    if abs(value) == math.inf:
        return str(value).replace("inf", "∞")
    # Four digits, but all of a whole part that is short enough to read.
    return f"{round(value)}" if 1000 <= abs(value) < 1e12 else in_short(exact(value))
