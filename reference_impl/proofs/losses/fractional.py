from collections.abc import Iterator
from functools import cache

from z3 import Abs, And, If, Implies, Lambda, Not, Q, RealVal

from ..._numbers.scalars import LEFT, RIGHT
from ...losses import Fractional
from ..convex import KINK, Convex
from ..core import Fact, Term, Theorem, instance, specialize
from ..lemmas import add_up, derive, for_all, sample, theorem, weight
from ..notation import (
    ONE,
    SAMPLE,
    Y,
    a,
    b,
    c,
    data_allowed,
    i,
    k,
    minimizes,
    no_worse,
    only,
    put,
    risk,
    sorted_at,
    t,
    theta,
    total,
    value,
    y,
)
from ..proof import proves

LOSS = Convex(Fractional(), curvature=KINK / y + 2 * y / (theta * theta * theta))
POSITIVE = data_allowed(LOSS.loss)


def reciprocals(condition: Term) -> Term:
    return total(only(condition, 1 / y))


def values(condition: Term) -> Term:
    return total(only(condition, y))


BALANCED = And(
    theta * theta * reciprocals(y < theta) <= values(y >= theta),
    values(y > theta) <= theta * theta * reciprocals(y <= theta),
)
IS_MIDDLE = minimizes(LOSS.loss, theta)


@cache
def only_the_balanced() -> Fact:
    slopes = [
        add_up(LOSS.data, LOSS.pull(side) == reciprocals(below) - values(above) / (theta * theta))
        for side, below, above in [(LEFT, y < theta, y >= theta), (RIGHT, y <= theta, y > theta)]
    ]
    return derive(LOSS.given, IS_MIDDLE == BALANCED, LOSS.optimality, *slopes)


def uniqueness() -> Theorem:
    """Of two different predictions, at most one minimizes the risk."""
    low, high = reciprocals(y < t), values(y >= t)
    compared = add_up(
        And(POSITIVE, theta < t), And(reciprocals(y <= theta) <= low, high <= values(y > theta))
    )
    some = add_up(POSITIVE, And(low >= 0, high >= 0, Implies(total(ONE) > 0, low + high > 0)))
    return theorem(
        And(LOSS.given, theta < t),
        Not(And(IS_MIDDLE, minimizes(LOSS.loss, t))),
        only_the_balanced(),
        instance(only_the_balanced(), {theta: t}),
        compared,
        some,
    )


def closed_form() -> Theorem:
    """θ = max(a, √(B/A)) at the first point a = Y[k] where B/A ≤ b², with b the next point."""
    below, above = reciprocals(i <= k), values(i > k)
    # After the last point B is 0, so that any b ≥ a will do as the next point.
    in_order = And(POSITIVE, a > 0, a <= b, sorted_at(k, a), sorted_at(k + 1, b))
    # The test passes at k, and not before it: with no point before, the left side is 0.
    first = And(above <= b * b * below, a * a * reciprocals(i < k) <= values(i >= k))
    root = And(below > 0, c >= 0, c * c * below == above)
    given = And(SAMPLE, in_order, first, root, theta == If(c > a, c, a))

    def split(where: Term, early: tuple[Term, Term], late: tuple[Term, Term]) -> Fact:
        """A later cut of the data has more reciprocals below it and less value above."""
        moved = And(
            reciprocals(early[0]) <= reciprocals(late[0]), values(late[1]) <= values(early[1])
        )
        return add_up(And(in_order, where), moved)

    left, right = BALANCED.children()
    between = derive(given, And(a <= theta, theta <= b))
    up_to_k, before_k = (i <= k, i > k), (i < k, i >= k)
    up_to_theta, before_theta = (y <= theta, y > theta), (y < theta, y >= theta)
    cases = [
        derive(given, right, between, split(a <= theta, up_to_k, up_to_theta)),
        derive(And(given, c > a), left, between, split(theta <= b, before_theta, up_to_k)),
        derive(And(given, c <= a), left, split(theta == a, before_theta, before_k)),  # the kink
    ]
    return theorem(given, IS_MIDDLE, only_the_balanced(), between, *cases)


def symmetries() -> Iterator[Theorem]:
    """Scaling the data scales the minimizer, and taking reciprocals inverts it."""
    given = And(LOSS.given, c > 0)
    for change, undo in [(c * t, t / c), (1 / t, 1 / t)]:
        new_data = {Y: Lambda(i, put(change, {t: y}))}
        new_theta = put(change, {t: theta})
        same_losses = [
            add_up(
                And(LOSS.data, c > 0, t > 0),
                put(total(value(LOSS.loss, new)), new_data) == total(value(LOSS.loss, old)),
            )
            for old, new in [(theta, new_theta), (undo, t)]
        ]
        rival = instance(specialize(t, no_worse(LOSS.loss)), {t: undo})
        claim = put(no_worse(LOSS.loss), new_data | {theta: new_theta})
        yield theorem(
            given,
            Implies(IS_MIDDLE, put(minimizes(LOSS.loss, new_theta), new_data)),
            for_all(t, And(given, IS_MIDDLE), claim, rival, *same_losses),
        )


def swapped_sums() -> Iterator[Theorem]:
    """On 1, 2, 24 the formula √(Σ_{i≤k} yᵢ / Σ_{i>k} 1/yᵢ) misses the minimizer at either k."""
    data = sample([1, 2, 24])
    for count, result, its_risk in [(1, "1.359", "5.83"), (2, "8.485", "4.19")]:
        formula = And(theta > 0, theta * theta == values(i < count) / reciprocals(i >= count))
        wrong = And(
            Not(IS_MIDDLE),
            Abs(theta - RealVal(result)) < Q(5, 10_000),
            Abs(risk(LOSS.loss, theta) - RealVal(its_risk)) < Q(5, 1_000),
        )
        yield theorem(put(formula, data), put(wrong, data), instance(only_the_balanced(), data))


@proves(
    "thm-fractional-middle",
    "the minimizer and its closed form, for every n",
    on_paper="strict convexity in log θ, and that a minimizer exists",
)
def fractional_middle() -> Iterator[Theorem]:
    larger_ratio = If(theta / y >= y / theta, theta / y, y / theta)
    yield theorem(LOSS.point, value(LOSS.loss, theta) == larger_ratio - 1)
    yield theorem(LOSS.given, IS_MIDDLE == BALANCED, only_the_balanced())
    kink = LOSS.pull(RIGHT) - LOSS.pull(LEFT) == 2 * weight(y == theta) / theta
    yield theorem(LOSS.given, kink, add_up(LOSS.data, kink))
    yield uniqueness()
    yield closed_form()
    yield from symmetries()
    yield from swapped_sums()

    yield from LOSS.basics(only_the_balanced())
    yield LOSS.worked([1, 2, 24], best=theta == 4, least=3)
    yield LOSS.worked([1, 4], best=theta == 2, least=1)
    yield LOSS.worked([1, 2, 4], best=theta == 2, least="2/3")
    yield LOSS.worked([1, 2, 3], best=theta == 2, least="1/2")
