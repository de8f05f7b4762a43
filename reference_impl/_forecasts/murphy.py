"""thm-murphy: a score, spread over the thresholds at which it is incurred."""

import numpy as np

from .._data.codes import by_code
from .._data.groups import Groups, spans
from .._data.sketches import in_floats
from .._loss import Loss
from .._numbers.scalars import LEFT, RIGHT, Array
from .._solve.spot_checks import spots
from .scores import as_floats, shares_of, with_weight
from .shapes import examined, refuse_a_peak, scoring_domain
from .shifts import refuse_jumps, slopes_in_floats

# How many pairs of a threshold and an outcome one curve may take. So many can take a minute.
MOST_PAIRS = 10**10


@np.errstate(all="ignore")
def murphy_curve(loss: Loss, theta: Array, data: Groups, thresholds: Array) -> Array:
    """At each threshold z, the average size of the slopes that rise towards their prediction.

    For a loss that is least at y, those are the rows in which z lies between θ and y.
    """
    if data.size * thresholds.size > MOST_PAIRS:
        raise ValueError(
            f"murphy would set {thresholds.size:,} thresholds against {data.size:,} outcomes, "
            f"and takes at most {MOST_PAIRS:,} pairs. Take fewer thresholds"
        )
    theta, floats = with_weight(as_floats(theta), in_floats(data))
    refuse_jumps(loss, floats)
    loss, is_proved = examined(loss, floats)
    domain, shares = scoring_domain(loss), shares_of(floats)
    # The lower end of a domain has only the limit from its right, which may be infinite.
    is_end = thresholds == domain.lo
    at = np.where(is_end, np.nextafter(domain.lo + 1e-100, np.inf), thresholds)
    is_inside, curve = (domain.lo < at) & (at < domain.hi), np.zeros(at.shape)
    at, places = np.unique(at[is_inside], return_inverse=True)
    if not is_proved:
        refuse_a_peak(loss, *(each.ravel() for each in spots(loss, floats)))
        refuse_a_peak(loss, at, np.unique(floats.y))
    sums = (
        _sums(loss, theta[0, part], floats.y[0, part], shares[part], at, may_pause=not is_proved)
        for part in spans(floats.size, 1)
    )
    curve[is_inside] = sum(sums, np.zeros(len(at)))[places]
    if np.isnan(curve).any():
        raise ValueError(f"{loss} has no slope at the threshold {thresholds[np.isnan(curve)][0]:g}")
    return np.where(is_end & (curve > 1e30), np.inf, curve)


def _sums(loss: Loss, theta: Array, y: Array, shares: Array, at: Array, may_pause: bool) -> Array:
    """Each row walks from its prediction to its outcome, through the sorted thresholds.

    A loss that `may_pause` can be flat for a while and then fall further.
    """
    start, outcome, found = at.searchsorted(theta), at.searchsorted(y), np.zeros(len(at))
    for side, further, last in (LEFT, np.minimum, 0), (RIGHT, np.maximum, len(at)):
        # A loss that still falls beyond y, as a margin loss does, is followed to the end.
        onward = side * loss.slope(further(theta, y), y, side)
        still_falls = onward <= 0 if may_pause else onward < 0
        lengths = abs(np.where(still_falls, last, further(start, outcome)) - start)
        # With the longest walks first, those that go on are always the first so many.
        order = by_code(lengths)[::-1]
        places, points, weights = start[order] - (side == LEFT), y[order], shares[order]
        for count in len(y) - np.bincount(lengths).cumsum()[:-1]:
            here = places[:count]
            slopes = slopes_in_floats(loss, at.take(here), points[:count], RIGHT)
            np.add.at(found, here, np.maximum(-side * slopes, 0) * weights[:count])
            here += side
    return found
