"""From an invariant of a loop to a claim about the run."""

from collections.abc import Callable, Iterable, Sequence

import z3
from z3 import And, Implies, Not, Or

from ..core import Fact, Term, induction, instance, prove
from ..notation import put
from ..programs.reader import PASS, PASSES, Run
from ..programs.values import substituted
from .logic import conjuncts, derive, use


def entries(formula: Term, *indices: Term) -> list[Fact]:
    """What each ∀ that the formula asserts says at those of the indices that are of its sort."""
    if z3.is_and(formula):
        return [fact for part in formula.children() for fact in entries(part, *indices)]
    if z3.is_implies(formula):
        return entries(formula.arg(1), *indices)
    fitting = [
        each for each in indices if z3.is_quantifier(formula) and formula.var_sort(0) == each.sort()
    ]
    facts = [use(formula, index) for index in fitting]
    return facts + [more for fact in facts for more in entries(fact.formula, *indices)]


def one_pass(run: Run, count: Term, *indices: Term) -> list[Fact]:
    """The equations of the pass after so many others, for these entries of its dicts and lists."""
    step = use(run.loop.step, count)
    return [step, *entries(step.formula, *indices)]


def state_after(run: Run, count: Term, letters: Iterable[Term]) -> dict[Term, Term]:
    """For each letter, what the loop's variable of that name holds after so many passes."""
    return {each: substituted(run.loop.state[str(each)], PASS, count) for each in letters}


def holds(
    run: Run, given: Term, invariant: Term, *facts: Fact, indices: Sequence[Term] = ()
) -> Fact:
    """It holds after PASS passes, unless the last of them broke off."""
    is_whole = Or(PASS == 0, Not(put(run.loop.breaks, {PASS: PASS - 1})))
    claim = Implies(And(given, *run.equations, PASS <= PASSES, is_whole), invariant)
    zero = z3.IntVal(0)
    at_start = entries(run.loop.start, *indices)
    base = derive(And(given, *run.equations), put(invariant, {PASS: zero}), *at_start, *facts)
    # One part at a time, which the second solver needs where they are not linear.
    before = And(given, *run.equations, PASS >= 0, PASS < PASSES, Not(run.loop.breaks), invariant)
    known = *one_pass(run, PASS, *indices), *facts
    steps = [derive(before, put(part, {PASS: PASS + 1}), *known) for part in conjuncts(invariant)]
    links = use(run.loop.step, PASS - 1), same_pass(run.loop.breaks)
    return induction(PASS, claim, base, *steps, *links)


def same_pass(condition: Term) -> Fact:
    return prove(put(condition, {PASS: PASS + 1 - 1}) == condition)


def by_invariant(
    run: Run,
    given: Term,
    invariant: Term,
    claim: Term,
    known: Callable[[Term], Iterable[Fact]],
    *facts: Fact,
) -> Fact:
    """The run is safe and meets the claim.

    The `facts` keep the invariant, and `known(k)` draws the conclusions from it at k passes.
    """
    kept = holds(run, given, invariant, *facts)
    given = And(given, *run.equations)

    def at(count: Term) -> list[Fact]:
        passes = use(run.loop.step, count), use(run.loop.step, count - 1)
        return [instance(kept, {PASS: count}), *passes, *known(count)]

    broke = put(run.loop.breaks, {PASS: PASSES - 1})
    goal, steps = And(*run.conditions, claim), []
    for case, count in (broke, PASSES - 1), (Not(broke), PASSES):
        for part in (*run.conditions, claim):
            is_in_loop = not put(part, {PASS: PASSES}).eq(part)
            steps.append(derive(And(given, case), part, *at(PASS if is_in_loop else count)))
    return derive(given, goal, *steps)
