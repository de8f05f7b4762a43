"""The minimizers on a stretch that holds too little probability for the slope to show them."""

import numpy as np

from .._loss import Loss
from .._numbers.scalars import LEFT, RIGHT, Array
from .cuts import cuts
from .expectation import ACCURACY
from .flanks import Flank, outweighs
from .law import Law
from .slope import CLOSE_TIE, Slope, rise
from .valley import first


def balance(loss: Loss, law: Law, lo: float, hi: float) -> tuple[float, float] | None:
    """The least and greatest θ from `lo` to `hi` at which the flanks of the law leak alike."""
    reached = np.r_[cuts(loss, lo), cuts(loss, hi)]
    if not (flanks := law.flanks(reached.min(), reached.max())):
        return None

    def leaks_more(side: int, theta: float) -> Array:
        def log_leak(flank: Flank) -> Array:
            span = (theta, law.grid[-1]) if flank.side == LEFT else (law.grid[0], theta)
            return flank.log_leak(rise(loss, *span), cuts(loss, theta), hi - lo)

        return outweighs(flanks, side, log_leak)

    # The risk falls while the left flanks leak more, and rises once the right ones do.
    least = first(lambda theta: not leaks_more(LEFT, theta)[0], lo, hi)
    most = first(lambda theta: not leaks_more(RIGHT, theta)[0], hi, lo)
    margin = ACCURACY * min(law.spread, hi - lo) + 4 * np.spacing(max(abs(least), abs(most)))
    is_settled = all(leaks_more(LEFT, least - margin) & leaks_more(RIGHT, most + margin))
    # With the leaks in balance, any slope that remains shows that the flanks do not cancel.
    middle = least / 2 + most / 2
    slope, tie = Slope(loss, law, CLOSE_TIE).at(middle, RIGHT)
    if not is_settled or abs(slope) > tie:
        return None
    return (least, most) if most - least > margin else (middle, middle)
