from collections.abc import Iterator

from z3 import And

from ..core import instance
from ..lemmas import slopes
from ..lemmas.calculus import SIDES
from ..lemmas.logic import conclusion
from ..lemmas.samples import stated
from ..lemmas.slopes import AT_THETA, LOSS, pull
from ..notation import TRUE, ZERO, I, a, b, integrable, is_finite, s, slope, t, theta, value
from ..proof import proves
from ..statement import Statement
from .convexity import every_convex_loss

EXAMPLE = {value(LOSS, a, b): b, I(t): TRUE}
EXAMPLE |= {slope(LOSS, a, side, b): ZERO for side in SIDES}


@proves("thm-true-slopes", part=1)
def expected_slopes() -> Iterator[Statement]:
    yield stated(slopes.convex_risk(), EXAMPLE)
    facts = [instance(slopes.expected_slope(side), {s: pull(LOSS, side)}) for side in SIDES]
    facts = [slopes.finite_slopes(), *facts]
    yield Statement(AT_THETA, And([*map(conclusion, facts)]), *facts, example=EXAMPLE)


@proves("thm-true-slopes", part=2)
def optimality() -> Iterator[Statement]:
    yield stated(slopes.optimality(), EXAMPLE)


@proves("thm-true-slopes", part=3)
def finite_risks() -> Iterator[Statement]:
    for convex in every_convex_loss():
        given = And(convex.support, convex.two_sided, convex.inside(theta))
        finite, moments = is_finite(convex.loss, theta), [*map(integrable, convex.moments)]
        claim = finite == And(moments) if moments else finite
        yield Statement(given, claim, convex.finite_risk, convex.needs_moments).named(convex.name)


@proves("thm-true-slopes", part=None)
def shipped_code() -> Iterator[Statement]:
    for convex in every_convex_loss():
        yield stated(convex.optimality, convex.example).named(convex.name)
