"""What is known of a loss's shape, on the outcomes that it is to be used with."""

import numpy as np

from .._data.groups import Groups, spans
from .._loss import Domain, Loss, UserLoss, formula_of
from .._numbers.scalars import RIGHT, Array
from .._solve.searched import search_for
from .shifts import slopes_in_floats


@np.errstate(all="ignore")
def examined(loss: Loss, floats: Groups) -> tuple[Loss, bool]:
    """The loss on the θ where it is defined, and whether it is proved to have one valley.

    That must hold for the risk under any weights on these outcomes, as it does for a convex loss.
    """
    if not (isinstance(loss, UserLoss) and formula_of(loss)):
        return loss, not isinstance(loss, UserLoss)
    search = search_for(loss, Groups(floats.y.reshape(1, -1), None, wants_fractions=False))
    return loss.on(search.reach.domain(0)), search.has_one_valley.item()


def refuse_a_peak(loss: Loss, thetas: Array, outcomes: Array) -> None:
    """Refuse a loss that rises and later falls, as seen from these sorted θ and each outcome."""
    for part in spans(len(outcomes), max(len(thetas), 1)):
        y = outcomes[part, None]
        slopes, values = slopes_in_floats(loss, thetas, y, RIGHT), loss.value(thetas, y)
        # Beside y, and where the loss levels off, the sign of a slope can be a rounding error.
        is_clear = abs(slopes * (thetas - y)) > 1e-9 * abs(values)
        is_clear &= abs(thetas - y) > 1e-6 * abs(y)
        rises, falls = is_clear & (slopes > 0), is_clear & (slopes < 0)
        is_past_a_peak = falls & np.logical_or.accumulate(rises, axis=1)
        # A loss that is higher than at y has risen on the way from there.
        is_higher = (values - loss.value(y, y) > 1e-9 * abs(values)) & loss.theta_domain.holds(y)
        is_faulty = is_past_a_peak | is_higher & np.where(thetas > y, falls, rises)
        if is_faulty.any():
            row, column = np.argwhere(is_faulty)[0]
            raise ValueError(
                f"{loss} has a peak: for y = {y[row, 0]:g} it rises and then falls, as θ = "
                f"{thetas[column]:g} shows. A Murphy curve needs a loss that falls and then rises"
            )


def scoring_domain(loss: Loss) -> Domain:
    """The predictions that can be scored."""
    return loss.scoring_domains[0] if loss.scoring_domains else loss.theta_domain
