"""What the median and the quantile theorems share."""

from collections.abc import Iterator

from z3 import And, Or

from .._numbers.scalars import LEFT, RIGHT
from .convex import Convex
from .core import Fact, Term, Theorem
from .lemmas import add_up, counts, derive, theorem, weight
from .notation import ONE, every, minimizes, risk, share, t, theta, total, value, y


def is_quantile(point: Term, level: Term) -> Term:
    return And(share(y < point) <= level, level <= 1 - share(y > point))


def slopes_count_points(convex: Convex, level: Term, scale: int) -> Fact:
    return add_up(
        convex.data,
        And(
            convex.pull(LEFT) == scale * (weight(y < theta) - level * total(ONE)),
            convex.pull(RIGHT) == scale * ((1 - level) * total(ONE) - weight(y > theta)),
        ),
    )


def minimizers_are_quantiles(convex: Convex, level: Term, slopes: Fact) -> Fact:
    claim = minimizes(convex.loss, theta) == is_quantile(theta, level)
    return derive(convex.given, claim, convex.optimality, slopes)


def between_the_data(convex: Convex, level: Term, quantiles: Fact) -> Iterator[Theorem]:
    # The risk is linear from θ to t if no point lies between them.
    gap = And(theta < t, every(Or(y <= theta, y >= t)))
    rise = total(value(convex.loss, t)) - total(value(convex.loss, theta))
    yield theorem(
        And(convex.given, gap),
        risk(convex.loss, t) == risk(convex.loss, theta) + convex.risk_slope(RIGHT) * (t - theta),
        add_up(gap, rise == convex.pull(RIGHT) * (t - theta)),
    )
    # Off the data the two conditions become one equation.
    yield theorem(
        And(convex.given, every(y != theta)),
        minimizes(convex.loss, theta) == (share(y < theta) == level),
        quantiles,
        counts(theta),
        add_up(every(y != theta), weight(y == theta) == 0),
    )
