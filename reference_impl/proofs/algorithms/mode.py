from collections.abc import Iterator
from functools import cache

import z3
from z3 import And, ForAll, Implies, Lambda, Or

from ..core import Fact, Term, instance
from ..core.language import BOOL, REAL, SUM
from ..lemmas.logic import derive, exhibit, show, use
from ..lemmas.loops import entries, holds
from ..lemmas.samples import ON_SAMPLE, spelled_out
from ..lemmas.scans import term_by_term, unsorted
from ..notation import (
    IS_SAMPLE,
    TRUE,
    W,
    Y,
    a,
    chance,
    exists,
    i,
    k,
    minimizes,
    n,
    only,
    put,
    t,
    theta,
    y,
)
from ..programs.calls import run_of
from ..programs.contracts import GREATEST_AT
from ..programs.reader import PASS, PASSES
from ..programs.values import KEY, substituted
from ..proof import ALGORITHM, proves
from ..statement import Statement
from ..theorems.mode import IS_MODE, LOSS, only_the_modes

IS_BEST, RESULT = put(minimizes(LOSS, theta), ON_SAMPLE), z3.Function("S", REAL, BOOL)
WHOLE = SUM(Lambda(i, W[i]), n)


def weight_of(label: Term, count: Term = n) -> Term:
    return unsorted(lambda point: only(point == label), count)


IS_HEAVIEST = ForAll(t, weight_of(t) <= weight_of(theta))


@cache
def by_weights() -> Fact:
    """The theorem, in sums. A heaviest label has some weight, since the sample has."""
    is_mode, shares = put(IS_MODE, ON_SAMPLE), spelled_out(chance(y == t), chance(y == theta))
    ways = [
        show(And(IS_SAMPLE, known), wanted, use(known, t), *shares)
        for known, wanted in [(is_mode, IS_HEAVIEST), (IS_HEAVIEST, is_mode)]
    ]

    def holds_point_k(count: Term) -> Term:
        weight = weight_of(a, count)
        return And(weight >= 0, Implies(And(k >= 1, k <= count, Y(k) == a), W[k] <= weight))

    part = term_by_term(IS_SAMPLE, holds_point_k, use(IS_SAMPLE, i))
    weightless = And(IS_SAMPLE, IS_HEAVIEST, weight_of(theta) <= 0)
    steps = instance(part, {k: i, a: Y(i)}), use(IS_HEAVIEST, Y(i))
    nothing = term_by_term(weightless, lambda count: put(WHOLE, {n: count}) <= 0, *steps)
    claim = And(IS_BEST == IS_HEAVIEST, Implies(IS_HEAVIEST, weight_of(theta) > 0))
    return derive(IS_SAMPLE, claim, instance(only_the_modes(), ON_SAMPLE), nothing, *ways)


@proves("thm-mode", ALGORITHM)
def mode() -> Iterator[Statement]:
    """The dict holds the weight of each label so far, and lacks only labels that have none."""
    run = run_of("mode")
    given, table = And(IS_SAMPLE, *run.equations), substituted(run.loop.state["weight"], KEY, a)
    invariant = And(
        table.item == weight_of(a, PASS),
        table.item >= 0,
        Or(table.has, table.item == 0),
        Implies(And(PASS >= 1, Y(1) == a), table.has),
    )
    kept = holds(run, IS_SAMPLE, invariant, use(IS_SAMPLE, PASS + 1), indices=[a, Y(PASS + 1)])
    done = [instance(kept, {PASS: PASSES, a: label}) for label in (t, theta, GREATEST_AT, Y(1))]

    has_a_key = exists(KEY, substituted(run.loop.state["weight"].has, PASS, PASSES))
    some_point = term_by_term(TRUE, lambda count: Or(count >= 1, put(WHOLE, {n: count}) == 0))
    facts = [*done, some_point, exhibit(has_a_key, Y(1)), *entries(run.equations[-1], t, theta)]
    is_in = run.about(RESULT(theta))
    facts += [show(And(given, is_in), IS_HEAVIEST, *facts), use(IS_HEAVIEST, GREATEST_AT)]
    claim = IS_BEST == RESULT(theta)
    yield Statement(IS_SAMPLE, claim, by_weights(), *facts, run=run)
