"""`best` is handed a sample that has, under any loss, the risk of the rows with one input a."""

from collections.abc import Iterator

import z3
from z3 import And, ForAll, Implies, Lambda

from ..core import Fact, Term, instance
from ..core.analysis import X
from ..core.language import BOOL, INT, REAL, SUM
from ..lemmas.logic import derive, show, use
from ..lemmas.loops import holds, one_pass
from ..lemmas.scans import term_by_term
from ..notation import IS_SAMPLE, TRUE, AnyLoss, D, W, Y, a, i, j, k, n, only, put, theta, value
from ..programs.calls import run_of
from ..programs.reader import PASS, PASSES, Run
from ..programs.values import KEY, List, substituted
from ..proof import ALGORITHM, proves
from ..statement import Statement

IS_KEY = z3.Function("S", REAL, BOOL)(a)
OUTCOMES, WEIGHTS = (
    List(z3.Function(count, REAL, INT)(a), z3.Function(item, REAL, INT, REAL)(a, i))
    for count, item in [("m", "y′"), ("m′", "w′")]
)
GIVEN = And(IS_SAMPLE, ForAll(i, Implies(And(i >= 1, i <= n), D(Y(i)))))


def loss(outcome: Term) -> Term:
    return value(AnyLoss(), theta, outcome)


def of_the_rows(term: Term, count: Term) -> Term:
    return SUM(Lambda(i, only(X(i) == a, term)), count)


def of_the_lists(outcomes: List, weights: List, count: Term) -> Term:
    return SUM(Lambda(i, weights.item * loss(outcomes.item)), count)


def is_grouped(is_key: Term, outcomes: List, weights: List, rows: Term) -> Term:
    return And(
        is_key == (of_the_rows(W[i], rows) > 0),
        is_key == (outcomes.length >= 1),
        weights.length == outcomes.length,
        of_the_lists(outcomes, weights, outcomes.length) == of_the_rows(W[i] * loss(Y(i)), rows),
    )


def is_a_point(outcomes: List, weights: List, place: Term) -> Term:
    is_fit = put(And(weights.item > 0, D(outcomes.item)), {i: place})
    return Implies(And(place >= 1, place <= outcomes.length), is_fit)


def appending(run: Run, outcomes: List, weights: List) -> list[Fact]:
    """A pass leaves the sum over the old entries as it was, and may add one term."""
    length, given = outcomes.length, And(*run.equations, PASS >= 0, PASS < PASSES)
    later: tuple[List, List] = substituted((outcomes, weights), PASS, PASS + 1)

    def unchanged(count: Term) -> Term:
        return of_the_lists(*later, count) == of_the_lists(outcomes, weights, count)

    steps = one_pass(run, PASS, a, X(PASS + 1), i)
    old = term_by_term(And(given, weights.length == length), unchanged, *steps, count=length)
    same = derive(j == k, of_the_lists(*later, j) == of_the_lists(*later, k))
    return [old, instance(same, {j: later[0].length, k: length + 1})]


@proves("thm-pointwise", ALGORITHM)
def conditional() -> Iterator[Statement]:
    run = run_of("conditional")
    tables = [substituted(run.loop.state[name], KEY, a) for name in ("outcomes", "weights")]
    lists = outcomes, weights = [table.item for table in tables]
    invariant = And(
        is_grouped(tables[0].has, outcomes, weights, PASS),
        is_a_point(outcomes, weights, k),
        tables[0].has == tables[1].has,
        outcomes.length >= 0,
        of_the_rows(W[i], PASS) >= 0,
    )
    at_start: tuple[List, List] = substituted(tuple(lists), PASS, z3.IntVal(0))
    same = derive(j == k, of_the_lists(*at_start, j) == of_the_lists(*at_start, k))
    facts = [instance(same, {j: at_start[0].length, k: z3.IntVal(0)})]
    facts += [use(part, PASS + 1) for part in GIVEN.children()] + appending(run, *lists)
    indices = a, X(PASS + 1), k, outcomes.length + 1
    kept = instance(holds(run, GIVEN, invariant, *facts, indices=indices), {PASS: PASSES})

    points = ForAll(k, is_a_point(OUTCOMES, WEIGHTS, k))
    claim = And(is_grouped(IS_KEY, OUTCOMES, WEIGHTS, n), points)
    each = show(And(GIVEN, *run.equations), run.about(points), kept)
    example = {D(a): TRUE, OUTCOMES.length: z3.IntVal(1), WEIGHTS.length: z3.IntVal(1)}
    steps = kept, each, instance(kept, {a: KEY})
    yield Statement(GIVEN, claim, *steps, example=example, run=run)
