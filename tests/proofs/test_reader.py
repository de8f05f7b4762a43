"""The reader of Python is trusted, so it is held to the interpreter on right and wrong programs."""

import math
import random
from fractions import Fraction

import pytest
import z3
from z3 import And, Not

from reference_impl.proofs.core import Unproved
from reference_impl.proofs.core.language import FUNCTION, INT, SUM, by_term, opened, put_function
from reference_impl.proofs.lemmas.scans import POINT, WEIGHT
from reference_impl.proofs.notation import i
from reference_impl.proofs.programs.calls import LISTS
from reference_impl.proofs.programs.contracts import GREATEST_AT
from reference_impl.proofs.programs.contracts import SOURCE as SOURCE_OF_POINT
from reference_impl.proofs.programs.reader import ANY_FUNCTION, PASSES, Run
from reference_impl.proofs.programs.values import INFINITY, KEY, Called, Dict, List, substituted
from tests.benchmarks.mutants import PROOFS, SOURCE, function_in, inputs, mutants

HUGE = 10**6
SORTING = POINT(i), WEIGHT(i), SOURCE_OF_POINT


def as_value(argument):
    if callable(argument):
        return ANY_FUNCTION
    if isinstance(argument, Fraction):
        return z3.RealVal(argument)
    return List(z3.IntVal(len(argument)), lookup(argument, z3.RealVal))


def lookup(numbers, as_term):
    item = as_term(99)
    for place, number in enumerate(numbers, 1):
        item = z3.If(i == place, as_term(str(number)), item)
    return item


@by_term
def is_plain(term):
    return not z3.is_quantifier(term) and all(map(is_plain, term.children()))


def written_out(term, keys):
    """Each ∀ and each sum over all that can matter on a sample of three points."""
    if is_plain(term):
        return term
    if z3.is_quantifier(term):
        u = z3.Real("u")
        ranges = {
            INT: map(z3.IntVal, range(4)),
            FUNCTION: (z3.Lambda(u, z3.If(u == key, z3.RealVal(1), 0)) for key in keys),
        }
        each = ranges.get(term.var_sort(0), keys)
        return And([written_out(opened(term, value), keys) for value in each])
    if z3.is_select(term):
        return written_out(opened(*term.children()), keys)
    if term.decl() == SUM:
        terms = [opened(term.arg(0), z3.IntVal(k + 1)) for k in range(term.arg(1).as_long())]
        return z3.Sum([written_out(each, keys) for each in terms])
    parts = [written_out(part, keys) for part in term.children()]
    return term.decl()(*parts) if parts else term


def equals(value, found, keys):
    """That the reader's value is what Python found."""
    if isinstance(value, Called):
        return equals(value.arguments, found[1:], keys)
    if isinstance(value, tuple):
        return And([equals(*pair, keys) for pair in zip(value, found, strict=True)])
    if isinstance(value, List):
        items = (substituted(value.item, i, z3.IntVal(k)) == x for k, x in enumerate(found, 1))
        return And(value.length == len(found), *items)
    if isinstance(value, Dict):
        entries = [(key.as_fraction(), substituted(value, KEY, key)) for key in keys]
        items = [
            equals(at.item, found[key], keys) for key, at in entries if value.item and key in found
        ]
        return And(*(at.has == (key in found) for key, at in entries), *items)
    number = Fraction(math.copysign(HUGE, found) if abs(found) == math.inf else found)
    return And(value >= number - Fraction(1, 10**9), value <= number + Fraction(1, 10**9))


def real_run(source, name, arguments):
    """What Python returns, or None if it raises, and the order into which it has sorted."""
    order = []

    def noting(pairs):
        order.extend(sorted((*pair, place) for place, pair in enumerate(pairs, 1)))
        return [row[:2] for row in order]

    function = function_in(source, name)
    function.__globals__["sorted"] = noting
    try:
        return function(*arguments), order
    except (ArithmeticError, ValueError, RuntimeError):
        return None, order


def agrees(source, name, arguments):
    """The real run meets the equations, and given its sorting, no other result does."""
    names = function_in(source, name).__code__.co_varnames
    run = Run(source, name, dict(zip(names, map(as_value, arguments), strict=False)))
    found, order = real_run(source, name, arguments)
    lists = [each for each in arguments if isinstance(each, list | tuple)]
    keys = [*map(z3.RealVal, {42, *(number for each in lists for number in each)})]

    def can_be(claim):
        formula = And(
            *run.equations, claim, INFINITY == HUGE, z3.Or([GREATEST_AT == key for key in keys])
        )
        for call, column in zip(SORTING, zip(*order, strict=True), strict=False):
            formula = put_function(
                formula, call, lookup(column, z3.IntVal if z3.is_int(call) else z3.RealVal)
            )
        solver = z3.Then("simplify", "propagate-values", "solve-eqs", "smt").solver()
        solver.set(timeout=20_000)
        formula, answers = written_out(formula, keys), set()
        for passes in range(4):
            solver.reset()
            solver.add(z3.substitute(formula, (PASSES, z3.IntVal(passes))))
            answers.add(str(solver.check()))
        assert "unknown" not in answers
        return "sat" in answers

    if found is None:
        return can_be(Not(And(run.conditions)))
    is_found = equals(run.result, found, keys)
    return can_be(is_found) and not can_be(Not(is_found))


@pytest.mark.parametrize("name", PROOFS)
def test_a_real_run_meets_the_equations_and_an_error_breaks_a_condition(name):
    seeded, read = random.Random(0), 0
    for source in [SOURCE] * 4 + seeded.sample([*mutants(name)], 6):
        arguments = seeded.choice(inputs(name)[: seeded.choice([150, None])])
        try:
            assert agrees(source, name, arguments), (source, arguments)
            read += 1
        except Unproved:
            assert source != SOURCE
    assert read > 5


def program(body):
    lines = "\n    ".join(body.split("; "))
    return f"{SOURCE}\ndef f(y, w):\n    {lines}\n"


@pytest.mark.parametrize(
    ("body", "y"),
    [
        ("return sum(y) / sum(w)", [1, 2]),
        ("return sqrt(sum(y))", [1, -2]),
        ("return sum(a for a, b in zip(y, w, strict=True))", [1]),
        ("s = 0; for a in y:;   s += 1 / a; return s", [1, 0]),
        ("s = 0; for a in y:;   if a == 0:;     break;   s += 1 / a; return s", [2, 0]),
        ("s = 0; for a in y:;   s += a;   break;   s += 1 / 0; return s", [2, 3]),
        ("s = 0; for a in y:;   s += a * sum(y); return s", [2, 3]),
        ("s, t = 1, 2; for a in y:;   s, t = t, s + a; return s, t", [5, 7]),
        ("d: dict = defaultdict(int); for a in y:;   d[a] += 1; return max(d.values())", []),
    ],
)
def test_errors_and_the_order_of_steps(body, y):
    assert agrees(program(body), "f", ([*map(Fraction, y)], [Fraction(1), Fraction(-1)]))


@pytest.mark.parametrize(
    "body",
    [
        "return y[0]",
        "return sum(y) // 2",
        "return 0.5",
        "return inf - inf",
        "s = -inf; for a in y:;   s += a; return s",
        "s = 0; for a in y:;   s = inf; return s * 0",
        "s = inf; for a in y:;   s = a; return s + 1",
        "for a in y:;   s = a; return s",
        "s = 0; for a in y:;   s += a; return a",
        "a = 0; for a in y:;   s = 0; return a",
        "s = 0; for a in y:;   for b in w:;     s += b; return s",
        "s = 0; for a in y:;   s += sqrt(a); return s",
        "s = 0; for a in y:;   s += a; else:;   s = 0; return s",
        "s = 0; while s < 1:;   s += 1; return s",
        "if sum(y) > 0:;   return 1; return 0",
        "return sqrt(2) + sqrt(3)",
        "return sum(sum(a * b for b in w) for a in y)",
        "return sum(a for a in y if a > 0)",
        "return sum(a for a, b in zip(y, w))",
        "return sum(a for a in sorted(y, reverse=True))",
        "sum = 0; return sum(y)",
        "z = y; return sum(z)",
        "d: dict = defaultdict(int); e = d; return 0",
        "d: dict = defaultdict(float); return 0",
        "d: dict = defaultdict(int); d[1] -= 5; d[2] += max(d.values()); return d[2]",
        "y.append(1); return sum(y)",
        "return mean(y, w)",
        "s = 0",
    ],
)
def test_what_is_not_understood_is_refused(body):
    with pytest.raises(Unproved):
        Run(program(body), "f", LISTS)


@pytest.mark.parametrize(
    "line",
    [
        "sum = max",
        "from math import prod as sum",
        "def sorted(y): return y",
        "mean = median",
        "def g(a=(sum := max)): pass",
        "def g(sum): pass",
    ],
)
def test_the_module_may_give_no_name_another_meaning(line):
    with pytest.raises(Unproved, match="does something more"):
        Run(f"{SOURCE}\n{line}\n", "mean", LISTS)
