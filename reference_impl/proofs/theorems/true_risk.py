"""A finite distribution is a sample whose weights sum to 1, so that `total` is an expectation."""

from collections.abc import Iterator

from z3 import And

from ..core import Term, Theorem
from ..lemmas import counts, theorem, weight
from ..losses import absolute, square, tilted
from ..notation import DISTRIBUTION, HALF, minimizes, tau, theta, y
from ..proof import FINITE, proves

OTHER_LAWS = "distributions with infinitely many values"


def brackets(level: Term) -> Term:
    """P(Y < θ) ≤ level ≤ P(Y ≤ θ)."""
    return And(weight(y < theta) <= level, level <= weight(y <= theta))


@proves("thm-true-mean", FINITE, on_paper=OTHER_LAWS)
def true_mean() -> Iterator[Theorem]:
    yield theorem(DISTRIBUTION, square.DECOMPOSITION, square.decomposition())
    yield theorem(DISTRIBUTION, square.ONLY_THE_MEAN, square.only_the_mean())


@proves("thm-true-median", FINITE, on_paper=OTHER_LAWS)
def true_median() -> Iterator[Theorem]:
    claim = minimizes(absolute.LOSS.loss, theta) == brackets(HALF)
    yield theorem(DISTRIBUTION, claim, absolute.only_medians(), counts(theta))


@proves("thm-true-quantile", FINITE, on_paper=OTHER_LAWS)
def true_quantile() -> Iterator[Theorem]:
    given = And(DISTRIBUTION, tilted.LOSS.parameters)
    claim = minimizes(tilted.LOSS.loss, theta) == brackets(tau)
    yield theorem(given, claim, tilted.only_quantiles(), counts(theta))
