from collections.abc import Iterator

import z3
from z3 import And, Implies, Not, Store

from ..core import Theorem
from ..lemmas import add_up, theorem, weight
from ..losses import absolute, square
from ..notation import (
    HALF,
    ONE,
    SAMPLE,
    W,
    Y,
    a,
    b,
    every,
    h,
    i,
    k,
    minimizes,
    n,
    only,
    put,
    share,
    t,
    theta,
    total,
    y,
)
from ..proof import EVERY_SAMPLE, proves


@proves("thm-outliers", EVERY_SAMPLE)
def outliers() -> Iterator[Theorem]:
    # Moving point k by h takes the mean to any target t.
    moved = {Y: Store(Y, k, Y[k] + h)}
    shift = add_up(k >= 0, put(total(y), moved) == total(y) + only(k < n, W[k] * h))
    far_enough = h == (t - square.MEAN) * total(ONE) / W[k]
    given = And(SAMPLE, k >= 0, k < n, W[k] > 0, far_enough)
    yield theorem(given, put(square.MEAN, moved) == t, shift)

    # The points that stayed lie in [a, b], and the others anywhere.
    is_moved = z3.Array("moved", z3.IntSort(), z3.BoolSort())[i]
    stayed = every(Implies(Not(is_moved), And(a <= y, y <= b)))
    yield theorem(
        And(SAMPLE, stayed, share(is_moved) < HALF),
        Implies(minimizes(absolute.LOSS.loss, theta), And(a <= theta, theta <= b)),
        absolute.only_medians(),
        add_up(And(stayed, theta < a), weight(y > theta) >= total(ONE) - weight(is_moved)),
        add_up(And(stayed, theta > b), weight(y < theta) >= total(ONE) - weight(is_moved)),
    )
