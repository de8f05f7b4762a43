"""Best constants against closed forms: points, flat stretches, jumps and several valleys."""

import math
import re
from fractions import Fraction
from functools import partial

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import optimize, special, stats

import reference_impl as ri
from reference_impl._distributions.quadrature import integrals, refined
from tests.library import own
from tests.theorems.families import EXAMPLES, LIMITING_CASES

SQUARE, ABSOLUTE, INF = ri.Square(), ri.Absolute(), math.inf
UNIFORM = stats.Uniform(a=0, b=1)
APART = stats.Mixture([UNIFORM, UNIFORM + 2])


def band(theta, y):
    return abs(theta - y) > 1


def through(link):
    return lambda theta, y: (link(theta) - y) ** 2


def shortfall(theta, y):
    return np.maximum(0, y - theta)


def signs(share):
    return stats.rv_discrete(values=([-1, 1], [1 - share, share]))


def bells(*parts, weights=None):
    return stats.Mixture([stats.Normal(mu=mu, sigma=s) for mu, s in parts], weights=weights)


def histogram(counts, edges):
    return stats.rv_histogram((counts, edges), density=False)


def within(formula, **ends):
    class Limited(ri.Loss):
        theta_domain = ri.Domain(**ends)

        def value(self, theta, y):
            return formula(theta, y)

    return Limited()


def root(function, lo, hi):
    return optimize.brentq(function, lo, hi, xtol=1e-14)


@pytest.mark.parametrize(
    ("loss", "law", "best"),
    [
        (ri.Percentage(), stats.lognorm(5), math.exp(-25)),
        (ri.Percentage(), stats.gamma(1.05), special.gammaincinv(0.05, 0.5)),
        (SQUARE, stats.pareto(2.001), 2.001 / 1.001),
        (SQUARE, stats.geom(1e-9), 1e9),
        (ri.Tilted(1e-15), stats.expon(), 1e-15),
        (ri.Tilted(1 - 1e-9), stats.expon(), -math.log(1e-9)),
        (ri.Tilted(0.3), stats.beta(2, 0.5, 0, 100), 100 * special.betaincinv(2, 0.5, 0.3)),
        (ri.Poisson(), stats.nbinom(0.5, 0.01), 49.5),
        (ri.Gamma(), stats.gamma(0.1), 0.1),
        (ri.LogLoss(), stats.bernoulli(1e-20), 1e-20),
        (ri.Logistic(), signs(1e-20), math.log(1e-20)),
        (ri.Exponential(), signs(0.75), math.log(3) / 2),
        (own.linex, stats.norm(0, 50), -625),
        (own.linex, stats.poisson(3), 6 * (1 - math.exp(-0.5))),
        (own.log_cosh, stats.t(2, 5), 5),
        (own.tube, stats.expon(), math.log(2 * math.cosh(1))),
        (own.tweedie, stats.gamma(2), 2),
        (own.tweedie, stats.poisson(0.2), 0.2),
        (own.squared_log, stats.uniform(), 4 / math.e - 1),
        (own.doubled, stats.zipf(4, loc=3), 6 + 2 * special.zeta(3) / special.zeta(4)),
        (lambda theta, y: abs(theta - y) - abs(y), stats.cauchy(3), 3),
        # The risk is 1/(1 − θ) − 2θ below 1, and infinite from there on.
        (lambda theta, y: np.exp(theta * y) - 2 * theta, stats.expon(), 1 - 0.5**0.5),
        # θ need not have the units of y.
        (lambda theta, y: np.exp(theta) - y * theta, stats.uniform(1e12, 2e12), math.log(2e12)),
        (lambda theta, y: (theta * y - 1) ** 2, stats.uniform(1e7, 2e7), 6e-7 / 13),
        # The prediction passes through a link, whose own slope underflows far out.
        (through(special.expit), stats.bernoulli(0.2), math.log(0.2 / 0.8)),
        (through(special.expit), stats.beta(2, 3), math.log(0.4 / 0.6)),
        (through(np.exp), stats.beta(2, 3), math.log(0.4)),
        (through(lambda theta: theta**3), stats.uniform(2), 2.5 ** (1 / 3)),
        # Losses that are not convex, and losses that jump.
        (own.smape, stats.lognorm(1, scale=7), 7),
        (own.cauchy, stats.cauchy(2), 2),
        (own.tukey, stats.cauchy(2), 2),
        (own.tukey, bells((5, 1), (905, 1), weights=[0.499, 0.501]), 905),
        (own.tukey, stats.rv_discrete(values=([5, 905], [0.01, 0.99])), 905),
        (band, stats.gamma(3), (math.e + 1) / (math.e - 1)),
        # The same, where rounding blurs the jumps over many floats.
        (lambda t, y: band(t + 1e3, y + 1e3), stats.gamma(3), (math.e + 1) / (math.e - 1)),
        (
            lambda theta, y: abs(theta - y) + 6 * (y > theta),
            stats.norm(),
            root(lambda x: 2 * special.ndtr(x) - 1 - 6 * stats.norm.pdf(x), 0, 3),
        ),
        # Within a factor of 2, where y·f(y) is the same at both ends.
        (lambda theta, y: (y > 2 * theta) | (2 * y < theta), stats.expon(), math.log(4) / 1.5),
        (lambda t, y: (t - y) ** 2 - 20 * np.exp(-(((t - 3) / 1e-7) ** 2)), stats.norm(), 3),
        # Between two bells the slope is gentle, and still shows the minimizer.
        (ABSOLUTE, bells((0, 1), (12, 2)), 4),
    ],
)
def test_the_only_minimizer(loss, law, best):
    assert float(ri.true_minimizers(loss, law)) == pytest.approx(best, rel=1e-10, abs=0)


@pytest.mark.parametrize(
    ("loss", "law", "lo", "hi"),
    [
        (SQUARE, stats.norm(-3, 1e-6), -3, -3),
        (ri.Huber(1), stats.norm(1e6), 1e6, 1e6),
        (ri.Fractional(), stats.lognorm(1), 1, 1),
        (lambda theta, y: (theta - y) ** 2 + abs(theta), stats.norm(0.3), 0, 0),
        # Ties between atoms, however small.
        (ABSOLUTE, stats.Binomial(n=5, p=0.5), 2, 3),
        (ABSOLUTE, stats.binom(10**9 + 1, 0.5), 5e8, 5e8 + 1),
        (ri.Tilted(0.9), stats.geom(1e-8), 230_258_509, 230_258_509),
        (ABSOLUTE, stats.geom(1e-12), 693_147_180_560, 693_147_180_560),
        (ABSOLUTE, stats.geom(0.5, loc=-4), -3, -2),
        (ABSOLUTE, stats.rv_discrete(values=([0, 1e-20, 1], [0.25, 0.25, 0.5])), 1e-20, 1),
        (ri.Huber(0.1), stats.bernoulli(0.5, 1e6), 1e6 + 0.1, 1e6 + 1 - 0.1),
        (ri.Hinge(), signs(0.5), -1, 1),
        # F within 10⁻¹² of τ is a tie, and no further, nor at a level that is itself tiny.
        (ri.Tilted(0.1), stats.bernoulli(0.9 + 9e-13), 0, 1),
        (ri.Tilted(0.1), stats.bernoulli(0.9 + 2e-12), 1, 1),
        (ri.Tilted(1e-14), stats.binom(50, 0.5), 1, 1),
        # Gaps in the support.
        (ri.Huber(0.25), APART, 1.25, 1.75),
        (ABSOLUTE, histogram([1, 0, 1], [1, 2, 3, 4]), 2, 3),
        (ABSOLUTE, histogram([1, 0, 1], [-900, 0.1, 0.2, 9]), 0.1, 0.2),
        (own.tube, stats.uniform(), 0, 1),
        # Half-lines, and the ends of a domain.
        (ri.Tilted(0), stats.pareto(0.5), -INF, 1),
        (ri.Tilted(0), histogram([0, 1], [0, 1, 2]), -INF, 1),
        (ri.Tilted(1), stats.binom(2000, 0.5), 2000, INF),
        (ri.Tilted(1), stats.poisson(0), 0, INF),
        (lambda theta, y: theta * y, signs(0.5), -INF, INF),
        (within(shortfall, at_most=9), stats.expon(), 9, 9),
        (within(own.tube, at_least=0.5), stats.uniform(), 0.5, 1),
        (within(own.cauchy, at_most=-2), stats.norm(), -2, -2),
        # Jumps.
        (band, stats.norm(), 0, 0),
        (band, stats.expon(), 1, 1),
        (lambda t, y: (abs(t - y / 2) > abs(y)) + (t - y) ** 2 / 20, stats.norm(1), 0, 0),
        (band, stats.uniform(0, 10), 1, 9),
        (band, stats.poisson(3), 3, 3),
        (lambda theta, y: theta < y, stats.uniform(), 1, INF),
        (lambda theta, y: (theta - y) ** 2 + 5 * (theta > 0), stats.norm(1), 0, 0),
        (lambda theta, y: (theta - y) ** 2 + 5 * (theta != 3), stats.norm(1), 3, 3),
    ],
)
def test_the_ends_are_exact(loss, law, lo, hi):
    assert ri.true_minimizers(loss, law) == ri.Interval(lo, hi)


def bump(x):
    return np.exp(-(x**2))


@pytest.mark.parametrize(
    ("base", "dip"),
    [
        (band, lambda theta, y: 1e-3 * bump((theta - 0.01) / 1e-6)),
        (ABSOLUTE.value, lambda theta, y: 1e-4 * bump((theta - 0.01) / 1e-6)),
        (band, lambda theta, y: 1e-4 * np.tanh((theta - 0.01) / 1e-7)),
        (band, lambda theta, y: 1e-3 * (abs(theta - 0.01 - 1e-9 * y) < 1e-6)),
    ],
    ids=["beside jumps", "beside a kink", "a steep step", "between slow jumps"],
)
def test_a_dip_that_is_shallower_than_the_cells_blur_is_found(base, dip):
    best = ri.true_minimizers(lambda theta, y: base(theta, y) - dip(theta, y), stats.norm())
    assert float(best) == pytest.approx(0.01, abs=2e-6)


def test_a_cusp_that_rounding_lands_on_does_not_set_the_slope():
    # The density is 2y on [0, 1], so the risk's slope is 4θ^1.5/3 − 2√(1 − θ)·(1 + 2θ)/3.
    best = root(lambda x: 2 * x**1.5 - (1 - x) ** 0.5 * (1 + 2 * x), 0.1, 1)
    found = ri.true_minimizers(lambda theta, y: abs(theta - y - 1.7) ** 0.5, stats.triang(1))
    assert float(found) == pytest.approx(1.7 + best, rel=1e-7)


def test_a_cusp_that_bends_down_may_meet_one_that_bends_up():
    def loss(theta, y):
        return 5 * abs(theta - y) ** 1.5 + abs(theta - y) ** 0.5

    assert float(ri.true_minimizers(loss, stats.t(5, 1))) == pytest.approx(1, abs=1e-8)


def test_a_slope_that_is_a_product_of_two_faded_curves_keeps_its_sign():
    k, law = np.arange(80), stats.poisson(6.5)
    best = root(lambda x: law.pmf(k) @ (np.tanh(x - k) / np.cosh(x - k) ** 2), 5.8, 6.2)
    found = ri.true_minimizers(lambda theta, y: np.tanh(theta - y) ** 2, law)
    assert float(found) == pytest.approx(best, rel=1e-9)


def test_two_jumps_count_however_their_condition_is_written():
    def expanded(theta, y):
        return y * (10 - y) > theta

    law = stats.norm(4, 2)
    inside = law.cdf(5.001) - law.cdf(4.999)
    assert ri.true_risk(expanded, 24.999999, law) == pytest.approx(inside, rel=1e-8)

    def slope(theta):
        reach = math.sqrt(25 - theta)
        return 2 * (theta - 20) - (law.pdf(5 - reach) + law.pdf(5 + reach)) / (200 * reach)

    found = ri.true_minimizers(lambda t, y: (t - 20) ** 2 + expanded(t, y) / 100, law)
    assert float(found) == pytest.approx(root(slope, 19, 21), rel=1e-10)


def test_a_band_that_floats_do_not_resolve_is_refused():
    with pytest.raises(ArithmeticError, match="cannot tell"):
        ri.true_risk(lambda theta, y: abs(theta - y) < 1e-12, 1, stats.norm())


def test_censoring_gives_the_risk_a_jump_that_can_be_its_minimizer():
    def loss(theta, y):
        return (theta - y) ** 2 + 10 * (theta != np.maximum(y, 1.375))

    assert ri.true_minimizers(loss, stats.norm(2, 1)) == ri.Interval(1.375, 1.375)


@pytest.mark.parametrize(
    ("below", "above", "law"),
    [
        (0.16807, 0.83193, stats.binom(5, 0.3)),
        (0.3, 0.7, stats.rv_discrete(values=([-1, 0, 1], [0.1, 0.2, 0.7]))),
    ],
)
def test_sums_of_probabilities_tie_under_a_capped_loss_too(below, above, law):
    def loss(theta, y):
        return np.minimum(9, np.maximum(above * (theta - y), below * (y - theta)))

    assert ri.true_minimizers(loss, law) == ri.Interval(0, 1)


@pytest.mark.parametrize("loss", [own.capped, own.band, lambda theta, y: -bump(theta - y)])
def test_a_risk_that_falls_by_less_than_floats_show_is_not_called_flat(loss):
    with pytest.raises(ArithmeticError, match="cannot tell"):
        ri.true_minimizers(lambda t, y: loss(t, y) + np.maximum(abs(t) - 1, 0), stats.norm(90, 1))


def test_a_valley_whose_bottom_is_hidden_is_not_passed_over_for_a_higher_one():
    def spiked(theta, y):
        return (theta - y) ** 2 + 1e5 * bump((theta - y) / 1e-8)

    def loss(theta, y):
        return np.where(theta < 10, spiked(theta, y), (theta - 20) ** 2 + rival)

    law = stats.gamma(3)
    rival = ri.true_risk(spiked, 3, law) + 1e-7
    with pytest.raises(ArithmeticError, match="cannot tell"):
        ri.true_minimizers(loss, law)


def test_a_cell_beside_a_cusp_is_not_split_down_to_the_last_float():
    rule = partial(integrals, lambda y: (y - 1) ** -0.9)
    starts, *_ = refined(rule, np.array([1.0, 2.0]))
    assert len(starts) < 30


def test_a_risk_that_fades_far_out_does_not_rule_out_the_valley():
    def loss(theta, y):
        return (y > 2) * abs(theta - y) - bump(theta - y) - bump((theta - 0.39) / 0.003) / 20

    law, near = stats.t(5, 1), np.linspace(0, 3, 13)
    best = float(ri.true_minimizers(loss, law))
    assert ri.true_risk(loss, best, law) <= ri.true_risk(loss, near, law).min()


def test_a_jump_that_meets_a_kink_counts_once():
    law = stats.norm(1, 2)
    best = root(lambda x: 2 * (law.pdf(2 * x) - law.pdf(2 * x + 2) + law.cdf(2 * x)) - 1, 0, 1)
    found = ri.true_minimizers(lambda t, y: band(2 * t - y, -1) + abs(t - y / 2), law)
    assert float(found) == pytest.approx(best, rel=1e-9)


def test_sets_that_are_no_closed_interval():
    assert str(ri.true_minimizers(lambda t, y: abs(t - y) > 0, stats.binom(5, 0.5))) == "2 ∪ 3"
    best = ri.true_minimizers(lambda theta, y: abs(theta - y) + (theta >= 1.5), APART)
    assert str(best) == "[1, 1.5)"


def test_valleys_that_the_integrals_cannot_separate_are_named():
    with pytest.raises(ArithmeticError, match=r"candidates are θ = 5, 905$"):
        ri.true_minimizers(own.tukey, bells((5, 1), (905, 1)))
    # These two are cusps, where one float more or less shows in the tenth digit of the risk.
    with pytest.raises(ArithmeticError, match=r"θ = -0.7799\d+, 0.7799\d+$"):
        ri.true_minimizers(lambda t, y: (t * t - y) ** 2 > 0.37, stats.gamma(0.6))


@pytest.mark.parametrize(
    ("loss", "law", "end"),
    [
        (ri.Tilted(0), stats.norm(), "-inf"),
        (ri.Logistic(), signs(1), "inf"),
        (ri.LogLoss(), stats.bernoulli(1), "1"),
        (ri.Poisson(), stats.bernoulli(0), "0"),
        (shortfall, stats.poisson(4), "inf"),
        (through(special.expit), stats.bernoulli(1), "inf"),
        (through(np.tanh), stats.uniform(2), "inf"),
        (within(own.doubled, below=-1), stats.poisson(25), "-1"),
        (lambda theta, y: shortfall(y, theta) + np.exp(theta - y), stats.uniform(1), "-inf"),
        (lambda theta, y: (theta - y) ** 2 + 5 * (theta >= 0), stats.norm(1), "0"),
    ],
)
def test_no_minimizer(loss, law, end):
    with pytest.raises(ValueError, match=f"no minimizer: .* falling as θ goes to {end}$"):
        ri.true_minimizers(loss, law)


@pytest.mark.parametrize("law", [stats.norm(), stats.poisson(3)], ids=["normal", "poisson"])
def test_a_risk_that_underflows_is_not_flat(law):
    with pytest.raises(ArithmeticError, match="cannot tell"):
        ri.true_minimizers(lambda theta, y: theta < y, law)


class TwoCounts(stats.rv_discrete):
    def _pmf(self, k):
        return (stats.poisson.pmf(k, 5) + stats.poisson.pmf(k, 200)) / 2


HIDDEN = {
    "distant bells": (ABSOLUTE, bells((0, 1), (300, 2)), 100),
    "a zero of the density": (ABSOLUTE, stats.dgamma(3, 0.123456789, 2), 0.123456789),
    "a bell far from a block": (
        ri.Huber(0.25),
        stats.Mixture([UNIFORM, stats.Normal(mu=100)]),
        1.25,
    ),
    "a stretch whose probability underflows": (
        ABSOLUTE,
        stats.Mixture([UNIFORM, UNIFORM + 2, stats.Normal(mu=-1e4), stats.Normal(mu=1e4 + 3)]),
        1.5,
    ),
    "weights that nearly tie": (
        ABSOLUTE,
        bells((0, 1), (20, 1), weights=[0.5 + 1e-13, 0.5 - 1e-13]),
        -special.ndtri(2e-13),
    ),
    "a faint part": (ABSOLUTE, bells((0, 1), (40, 1), (12, 0.1), weights=[0.5, 0.5, 1e-20]), 12),
    "a faint bin": (ABSOLUTE, histogram([1, 1e-20, 1], range(4)), 1.5),
    "a faint atom": (ABSOLUTE, stats.rv_discrete(values=([0, 1, 2], [0.5, 1e-20, 0.5])), 1),
    "many faint atoms": (ABSOLUTE, TwoCounts(), 53),
    # Here e^(2 − 2θ) meets e^(2θ − 192).
    "a slope that never levels off": (own.log_cosh, bells((0, 1), (100, 2)), 48.5),
}


@pytest.mark.parametrize(("loss", "law", "point"), HIDDEN.values(), ids=HIDDEN)
def test_a_point_that_rounding_hides_is_an_error_that_encloses_it(loss, law, point):
    with pytest.raises(ArithmeticError, match="rounding hides the minimizer") as caught:
        ri.true_minimizers(loss, law)
    lo, hi = map(float, re.search(r"\[(.*), (.*)\]", str(caught.value)).groups())
    assert lo <= point <= hi


@pytest.mark.parametrize("loss", EXAMPLES + LIMITING_CASES, ids=repr)
@settings(max_examples=10)
@given(st.dictionaries(st.integers(1, 8), st.integers(1, 3), min_size=1, max_size=4))
def test_a_finite_law_agrees_with_the_exact_weighted_sample(loss, counts):
    y, weights = [Fraction(value) for value in counts], list(counts.values())
    law = stats.rv_discrete(values=(list(counts), [w / sum(weights) for w in weights]))
    found, exact = ri.true_minimizers(loss, law), ri.minimizers(loss, y, weights=weights)
    assert found.is_unique == exact.is_unique
    assert (found.lo, found.hi) == pytest.approx((exact.lo, exact.hi), rel=1e-11)
    assert ri.true_risk(loss, 3, law) == pytest.approx(ri.risk(loss, 3, y, weights=weights))


@pytest.mark.parametrize("weight", [lambda y: np.exp(-y), lambda y: special.expit(-y)])
@pytest.mark.parametrize("power", [1, 2])
def test_a_loss_that_underflows_at_every_likely_outcome_is_not_level(weight, power):
    with pytest.raises(ArithmeticError, match="cannot tell"):
        ri.true_minimizers(lambda t, y: abs(t - y) ** power * weight(y), stats.uniform(20_000))


@pytest.mark.parametrize("reach", [1.5, 3, 5, 10, 1e6])
@pytest.mark.parametrize("law", [stats.uniform(), stats.uniform(-1), stats.beta(2, 3)])
def test_a_tube_that_can_hold_the_whole_law_is_best_wherever_it_does(law, reach):
    lo, hi = law.support()
    found = ri.true_minimizers(lambda t, y: np.maximum(0, abs(t - y) - reach), law)
    assert found == ri.Interval(hi - reach, lo + reach)


@pytest.mark.parametrize(("link", "start"), [(np.tanh, 20), (lambda x: 1 / (1 + np.exp(-x)), 40)])
def test_outcomes_that_a_link_rounds_to_one_float_still_differ(link, start):
    law = stats.randint(start, start + 2)
    found = ri.true_minimizers(lambda t, y: np.maximum(0, link(y) - link(t)) ** 2, law)
    assert found == ri.Interval(start + 1, math.inf)
