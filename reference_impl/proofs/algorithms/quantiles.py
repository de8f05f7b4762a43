"""The median and the quantile are one scan, at the levels ½ and τ."""

from collections.abc import Iterator
from functools import cache

import z3
from z3 import And, Implies, Or

from ..core import Fact, Term, instance
from ..lemmas.logic import conclusion, derive
from ..lemmas.loops import by_invariant
from ..lemmas.quantiles import Quantiles
from ..lemmas.samples import ON_SAMPLE, on_samples
from ..lemmas.scans import IS_SORTED, below, cut, each_point, one, sorting_keeps, total, up_to
from ..losses import absolute, tilted
from ..notation import IS_SAMPLE, i, k, minimizes, put, theta
from ..programs.calls import run_of
from ..programs.reader import PASS, Run
from ..programs.values import INFINITY
from ..proof import ALGORITHM, proves
from ..statement import Statement

LO, HI = z3.Reals("lo hi")
BELOW, UP_TO = total(below(one)), total(up_to(one))


@cache
def by_weights(quantiles: Quantiles) -> Fact:
    convex, target = quantiles.convex, quantiles.level * total(one)
    theorem = on_samples(convex.data, conclusion(quantiles.minimizers), quantiles.minimizers)
    is_best = put(minimizes(convex.loss, theta), ON_SAMPLE)
    claim = And(is_best == And(target >= BELOW, target <= UP_TO), target >= 0)
    sums = map(sorting_keeps, (below(one), up_to(one)))
    return derive(And(IS_SORTED, convex.parameters), claim, theorem, *sums)


@cache
def weights_around_k() -> Fact:
    return cut(IS_SORTED, one)


def scan(run: Run, quantiles: Quantiles) -> Statement:
    """`lo` is the least θ whose weight reaches the target, or reaches all that has been passed."""
    lo, hi, passed = (run.loop.state[name] for name in ("lo", "hi", "passed"))
    target = quantiles.level * total(one)
    invariant = And(
        passed == total(one, PASS),
        passed <= target,
        hi == INFINITY,
        Implies(theta < lo, target > UP_TO),
        Implies(theta >= lo, Or(target <= UP_TO, passed <= UP_TO)),
    )

    def known(count: Term) -> list[Fact]:
        cuts = [instance(weights_around_k(), {k: each}) for each in (count, count + 1)]
        weight = instance(each_point(), {i: count + 1})
        return [by_weights(quantiles), sorting_keeps(one), weight, *cuts]

    given = And(IS_SAMPLE, quantiles.convex.parameters, theta > -INFINITY, theta < INFINITY)
    is_best = put(minimizes(quantiles.convex.loss, theta), ON_SAMPLE)
    claim = is_best == And(theta >= LO, theta <= HI)
    fact = by_invariant(
        run, given, invariant, run.about(claim), known, *known(PASS), *known(z3.IntVal(0))
    )
    return Statement(given, claim, fact, run=run)


@proves("thm-median", ALGORITHM)
def median() -> Iterator[Statement]:
    yield scan(run_of("median"), absolute.MEDIANS)


@proves("thm-quantile", ALGORITHM)
def quantile() -> Iterator[Statement]:
    yield scan(run_of("quantile"), tilted.QUANTILES)
