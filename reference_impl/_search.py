"""The one search behind every minimizer: find where the risk's slope changes sign."""

import math
from bisect import bisect_left
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from ._estimate import sign
from ._numbers import LEFT, RIGHT, exact
from ._sums import Sums

if TYPE_CHECKING:
    from ._losses import Loss


def search(loss: "Loss", sums: Sums) -> tuple[Any, Any]:
    """The least and the greatest θ with left slope ≤ 0 ≤ right slope.

    A knot is a θ at which the risk changes its formula: for most losses, a data point.
    """

    def slope(knot: Any, side: int) -> int:
        return sign(loss._risk_slope(sums, exact(knot), side))

    _, lo = knots_around(loss, sums, lambda knot: slope(knot, RIGHT) >= 0)
    if slope(lo, LEFT) > 0:  # the slope crossed zero since the knot before
        root = loss._root(sums, exact(lo))
        return root, root
    if slope(lo, RIGHT) > 0:
        return lo, lo
    hi, _ = knots_around(loss, sums, lambda knot: slope(knot, LEFT) > 0)
    return lo, hi


def knots_around(loss: "Loss", sums: Sums, condition: Callable[[Any], bool]) -> tuple[Any, Any]:
    """The last knot before `condition` turns true, and the first at which it is."""
    points = sums.points

    def knot(offset: Any, index: int) -> Any:
        return exact(points.item(index)) + offset if offset else points.item(index)

    def holds(offset: Any, index: int) -> bool:
        return condition(knot(offset, index))

    before, after = -math.inf, math.inf
    for offset in loss._knots:
        turn = bisect_left(range(len(points)), True, key=partial(holds, offset))
        if turn > 0:
            before = max(before, knot(offset, turn - 1))
        if turn < len(points):
            after = min(after, knot(offset, turn))
    return before, after
