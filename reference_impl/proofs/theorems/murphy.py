"""Two forecasts f(X) and g(X), whose Murphy curves rank them under a whole family of losses."""

from collections.abc import Iterator

import z3
from z3 import And, ForAll, Implies, Lambda, Or

from ..._loss import Loss
from ..._numbers.scalars import RIGHT
from ..core import Fact, Term, instance
from ..core.language import FUNCTION, put_function
from ..lemmas.expectations import expect, finite
from ..lemmas.grids import (
    END,
    LAST,
    START,
    ZERO_ONE_TWO,
    between_cells,
    crossed,
    has_width,
    telescoped,
)
from ..lemmas.logic import derive, scaled, show, smallest, use
from ..lemmas.samples import for_samples, stated_for_samples
from ..lemmas.sums import add_up, coordinatewise
from ..losses import square, tilted
from ..notation import (
    HALF,
    IS_COORDINATE,
    IS_GRID,
    ONE,
    TRUE,
    E,
    F,
    Formula,
    G,
    I,
    a,
    b,
    c,
    each_coordinate,
    integrable,
    j,
    on_grid,
    one_y,
    only,
    over_coordinates,
    put,
    s,
    size,
    slope,
    surely,
    t,
    tau,
    theta,
    u,
    v,
    value,
    x,
    y,
)
from ..proof import proves
from ..statement import Statement
from .isotonic import is_nondecreasing

ONE_FORECAST, OTHER_FORECAST = FORECASTS = F[x], G[x]
ON_GRID = And(IS_GRID, surely(And([on_grid(each) for each in FORECASTS])))
PHI, PHI_PRIME, SCALE = z3.Consts("φ φ′ G", FUNCTION)
EXAMPLE = {F: Lambda(t, t), G: Lambda(t, t), I(t): TRUE, tau: HALF, y: x} | ZERO_ONE_TWO
EXAMPLE |= {PHI: Lambda(t, t * t), PHI_PRIME: Lambda(t, 2 * t), SCALE: Lambda(t, t)}


def elementary(loss: Loss, prediction: Term, threshold: Term) -> Term:
    is_between = Or(
        And(prediction <= threshold, threshold < y), And(y <= threshold, threshold < prediction)
    )
    return only(is_between, size(slope(loss, threshold, RIGHT)))


def _is_no_worse(losses: Formula) -> Term:
    return E(losses(ONE_FORECAST)) <= E(losses(OTHER_FORECAST))


def _is_no_higher(loss: Loss, threshold: Term) -> Term:
    return _is_no_worse(lambda forecast: elementary(loss, forecast, threshold))


def _are_finite(losses: Formula) -> Term:
    return And([integrable(losses(each)) for each in FORECASTS])


def _by_cells(given: Term, losses: Formula, rise: Term, rises: Fact, *facts: Fact) -> Fact:
    """The losses differ by their rises across the cells between the forecasts.

    `rises` shows that this is the rise across cell j. The facts show that each cell's
    term is integrable, and on average is not positive.
    """
    term = crossed(rise, *FORECASTS)
    total = over_coordinates(term)
    steps = [
        coordinatewise(term),
        show(given, each_coordinate(integrable(term)), *facts),
        add_up(given, over_coordinates(E(term)) <= 0, *facts),
    ]
    summed = derive(given, And(integrable(total), E(total) <= 0), *steps)
    same = E(total) == E(losses(ONE_FORECAST)) - E(losses(OTHER_FORECAST))
    split = expect(given, same, summed, rises, telescoped(losses, rise, *FORECASTS))
    return derive(given, _is_no_worse(losses), split, summed)


def _converse(
    given: Term, loss: Loss, member: Term, losses: Formula, chosen: dict[Term, Term], factor: int
) -> Statement:
    """The elementary score at t is the loss of the chosen functions, times this factor."""
    always = Implies(member, _is_no_worse(losses))
    for function in reversed(chosen):
        always = ForAll(function, always)

    def special(forecast: Term) -> Term:
        return put(losses(forecast), chosen)

    known = And(given, _are_finite(special), _are_finite(lambda each: elementary(loss, each, t)))
    same = [
        expect(known, E(elementary(loss, each, t)) == factor * E(special(each)))
        for each in FORECASTS
    ]
    steps = use(always, *chosen.values()), show(TRUE, put(member, chosen), names=[a, b]), *same
    return for_samples(And(known, always), _is_no_higher(loss, t), *steps, example=EXAMPLE)


def _bregman(prediction: Term) -> Term:
    return PHI[y] - PHI[prediction] - PHI_PRIME[prediction] * (y - prediction)


def _height(point: Term, touching: Term) -> Term:
    return PHI[point] - PHI[touching] - PHI_PRIME[touching] * (point - touching)


_ABOVE_TANGENTS = ForAll(a, ForAll(b, Implies(And(I(a), I(b)), _height(b, a) >= 0)))


@proves(
    "thm-murphy",
    part=2,
    note="The two forecasts are f(x) and g(x), and z lists their values in order. Each direction"
    " has its own statement.",
)
def bregman_losses() -> Iterator[Statement]:
    loss = square.LOSS.loss
    is_lower = ForAll(t, _is_no_higher(loss, t))
    inside = each_coordinate(And(I(START), I(END)))
    given = And(ON_GRID, inside, _ABOVE_TANGENTS, is_lower, integrable(y), _are_finite(_bregman))

    # Across a cell, half of the gap between the curves is the straight line u·t − v.
    signs = {u: E(crossed(ONE, *FORECASTS)), v: E(crossed(y, *FORECASTS))}
    within = And(ON_GRID, IS_COORDINATE, START <= t, t < END, integrable(y))
    curves = [E(elementary(loss, each, t)) for each in FORECASTS]
    line = expect(
        within,
        curves[0] - curves[1] == 2 * put(u * t - v, signs),
        *map(between_cells, FORECASTS),
    )
    on_cell = derive(And(within, is_lower), put(u * t - v, signs) <= 0, line, use(is_lower, t))
    # Were the line positive at the open end, it would be so halfway from its root to there.
    halfway = (v / u + b) / 2
    closed = derive(
        And(a < b, u * a <= v, Implies(And(a <= halfway, halfway < b), u * halfway - v <= 0)),
        u * b <= v,
    )
    here = {a: START, b: END} | signs
    ends = [
        instance(on_cell, {t: START}),
        instance(on_cell, {t: put(halfway, here)}),
        instance(closed, here),
    ]

    # The rise is a mixture of the two ends' errors, whose weights are heights above tangents.
    straight = crossed(s * (b - y) - c, *FORECASTS)
    coefficients = {s: PHI_PRIME[END] - PHI_PRIME[START], b: END, c: _height(END, START)}
    rise, term = put(s * (b - y) - c, coefficients), put(straight, coefficients)
    is_finite = instance(finite(integrable(y), straight), coefficients)
    mean = s * (u * b - v) - c * u
    averaged = instance(expect(integrable(y), E(straight) == put(mean, signs)), coefficients)
    weights = _height(END, START), _height(START, END)
    mixed = And(*(weight >= 0 for weight in weights), u * START <= v, u * END <= v)
    times_width = derive(
        mixed,
        (END - START) * put(mean, coefficients) <= 0,
        scaled(weights[0], v - u * START),
        scaled(weights[1], v - u * END),
    )
    divided = derive(And(a > 0, a * b <= 0), b <= 0)
    mixture = derive(
        And(START < END, mixed),
        put(mean, coefficients) <= 0,
        times_width,
        instance(divided, {a: END - START, b: put(mean, coefficients)}),
    )
    steps = [
        averaged,
        instance(mixture, signs),
        *ends,
        has_width(),
        use(inside, j),
        *(use(_ABOVE_TANGENTS, *pair) for pair in [(START, END), (END, START)]),
    ]
    favours = derive(And(given, IS_COORDINATE), E(term) <= 0, *steps)
    rises = show(TRUE, each_coordinate(rise == _bregman(END) - _bregman(START)))
    yield stated_for_samples(_by_cells(given, _bregman, rise, rises, is_finite, favours), EXAMPLE)

    kink = {PHI: Lambda(s, only(s > t, s - t)), PHI_PRIME: Lambda(s, only(s > t))}
    yield _converse(TRUE, loss, _ABOVE_TANGENTS, _bregman, kink, factor=2)


def _pinball_on_scale(prediction: Term) -> Term:
    return (only(prediction >= y) - tau) * (SCALE[prediction] - SCALE[y])


@proves("thm-murphy", part=3, note="The scale is written G, and z lists the outcomes too.")
def quantile_losses() -> Iterator[Statement]:
    loss, rising = tilted.LOSS.loss, is_nondecreasing(SCALE)
    is_lower = ForAll(t, _is_no_higher(loss, t))
    finite_risks = _are_finite(_pinball_on_scale)
    given = And(
        tilted.STRICTLY_BETWEEN, ON_GRID, surely(on_grid(y)), rising, is_lower, finite_risks
    )

    stretch = SCALE[END] - SCALE[START]
    rise = stretch * (only(y <= START) - tau)
    term = crossed(rise, *FORECASTS)
    curves = [E(elementary(loss, each, START)) for each in FORECASTS]
    steps = [
        expect(tilted.STRICTLY_BETWEEN, E(term) == stretch * (curves[0] - curves[1])),
        use(is_lower, START),
        use(rising, START, END),
        has_width(),
    ]
    favours = derive(And(given, IS_COORDINATE), E(term) <= 0, *steps)
    every = each_coordinate(rise == _pinball_on_scale(END) - _pinball_on_scale(START))
    rises = show(And(IS_GRID, on_grid(y)), every, between_cells(y))
    best = _by_cells(given, _pinball_on_scale, rise, rises, finite(TRUE, term), favours)
    yield stated_for_samples(best, EXAMPLE)
    yield _converse(
        tilted.STRICTLY_BETWEEN,
        loss,
        rising,
        _pinball_on_scale,
        {SCALE: Lambda(s, only(s > t))},
        factor=1,
    )


@proves("thm-murphy", part=None)
def areas() -> Iterator[Statement]:
    """Part 1 for two losses. On a cell each score is linear, so its midpoint gives its area."""
    known = between_cells(theta), between_cells(one_y)
    for convex in (square.LOSS, tilted.LOSS):
        height = put_function(elementary(convex.loss, theta, (START + END) / 2), y, one_y)
        area = over_coordinates((END - START) * height)
        given = And(convex.parameters, IS_GRID, on_grid(theta), on_grid(one_y))
        upper, lower = (value(convex.loss, smallest(end, LAST), one_y) for end in (theta, one_y))
        so_far = add_up(given, area == upper - lower, *known)
        claim = area == value(convex.loss, theta, one_y)
        yield Statement(given, claim, so_far, *known, example=EXAMPLE).named(
            f"{convex.name}: the area under the elementary scores, by the midpoint of each cell"
        )
