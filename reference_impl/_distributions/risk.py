"""The two public functions, and the check that the risk is finite."""

import math
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from functools import partial
from typing import Any

import numpy as np

from .._data.inputs import require
from .._loss import Loss, checked, predictions
from .._numbers.interval import Interval
from .._numbers.scalars import LEFT, RIGHT, Numbers, exact, gather, rounded
from .law import Law
from .reading import read
from .search import search
from .slope import cuts
from .stretch import Found


def true_risk(loss: Loss, theta: Numbers, distribution: Any) -> Any:
    """The expected loss E ℓ(θ, Y) of the constant prediction `theta`.

    Args:
        loss: The loss.
        theta: A prediction, or an array of them.
        distribution: The law of Y, from `scipy.stats`: continuous or discrete, a frozen
            distribution or a random variable.

    Returns:
        A float, or an array of the shape of `theta`. It is infinite if Y lacks a moment
            that the loss needs.

    Raises:
        ArithmeticError: If the integral or sum can be shown neither to converge nor to diverge.

    Examples:
        >>> import reference_impl as ri
        >>> from scipy import stats
        >>> round(ri.true_risk(ri.Square(), 0, stats.t(2.05)), 8)
        41.0
        >>> ri.true_risk(ri.Square(), 0, stats.t(2))
        inf
    """
    loss = checked(loss)
    given = predictions(loss, theta)
    thetas = np.reshape([rounded(exact(at)) for at in given.astype(object).flat], given.shape)
    require(np.isfinite(thetas), given, "theta", "it must fit in a float64")
    with _law_of(distribution, loss) as law:
        if _missing_moment(loss, law):
            return gather([math.inf] * thetas.size, thetas.shape)
        risks = [_risk(loss, at, law) for at in thetas.flat]
    return gather(risks, thetas.shape)


def true_minimizers(loss: Loss, distribution: Any) -> Interval:
    """The constants θ that minimize the expected loss E ℓ(θ, Y).

    Args:
        loss: The loss.
        distribution: The law of Y, as for `true_risk`.

    Raises:
        ValueError: If the risk is infinite everywhere, or has no least value.
        ArithmeticError: If an integral or sum can be shown neither to converge nor to diverge.

    Warns:
        RuntimeWarning: If rounding hides the minimizers. The interval then only contains them.

    Examples:
        >>> import reference_impl as ri
        >>> from scipy import stats
        >>> print(ri.true_minimizers(ri.Square(), stats.norm(500, 1)))
        500
        >>> print(ri.true_minimizers(ri.Absolute(), stats.bernoulli(0.5)))
        [0, 1]
    """
    loss = checked(loss)
    with _law_of(distribution, loss) as law:
        if moment := _missing_moment(loss, law):
            raise ValueError(f"the risk of {loss} is infinite everywhere: {moment} is infinite")
        charges_both = _charges(loss, LEFT) and _charges(loss, RIGHT)
        lo, hi, is_hidden = search(loss, law) if charges_both else _half_line(loss, law)
    if is_hidden:
        warnings.warn(
            f"rounding hides the minimizer of {loss}: it lies in {Interval(lo, hi)}, "
            "where the risk is not flat but changes too little for floats to show",
            RuntimeWarning,
            stacklevel=2,
        )
    return Interval(lo, hi)


def _risk(loss: Loss, theta: float, law: Law) -> float:
    cost = partial(loss.value, theta)
    risk = law.expect(cost, cuts(loss, theta))
    return risk._replace(error=risk.error + law.blur(cost)).checked()


def _half_line(loss: Loss, law: Law) -> Found:
    """A loss that charges one side only is 0 once θ has passed all the outcomes on that side."""
    lo, hi = (-math.inf, law.lo) if _charges(loss, LEFT) else (law.hi, math.inf)
    if lo == hi:
        raise ValueError(f"{loss} has no minimizer: its risk keeps falling as θ goes to {lo}")
    return Found(float(lo), float(hi))


@contextmanager
def _law_of(distribution: Any, loss: Loss) -> Iterator[Law]:
    # Densities overflow and warn far out in their tails. The results are checked instead.
    with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
        law = read(distribution)
        domain = loss.y_domain
        if law.lo < domain.lo or (law.is_discrete and not domain.holds(law.lo)):
            raise ValueError(
                f"distribution takes values from {law.lo:g} up, "
                f"but {type(loss).__name__} loss needs {domain.words}"
            )
        yield law


def _charges(loss: Loss, side: int) -> bool:
    """Whether the outcomes on this side of θ cost anything."""
    return bool(loss(Fraction(2), 2 + side) > 0)


def _missing_moment(loss: Loss, law: Law) -> str | None:
    """The name of a moment that the loss needs and the law lacks."""
    for power in loss.moments:
        if any(tail.lacks(power) and _charges(loss, tail.side) for tail in law.tails):
            names = {
                1: "the first moment E|Y|",
                2: "the second moment E[Y²]",
                -1: "the moment E[1/Y]",
            }
            return names.get(power, f"the moment E|Y|^{power}")
    return None
