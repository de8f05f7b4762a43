"""Following a formula: its values, its slopes, and what to write when it cannot be followed."""

import math
from fractions import Fraction

import mpmath
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import special

import reference_impl as ri
from reference_impl._formulas.recording import record
from reference_impl._formulas.slopes import slope_of
from reference_impl._formulas.synonyms import SYNONYMS
from reference_impl._numbers import curves
from reference_impl._numbers.estimates import Estimate

OPERATIONS = [
    lambda a, b: a + b,
    lambda a, b: a - b,
    lambda a, b: a * b,
    lambda a, b: a / (1 + abs(b)),
    lambda a, b: abs(a) - b**2,
    lambda a, b: np.maximum(a, b),
    lambda a, b: np.minimum(a, b),
    lambda a, b: np.where(a > b, a, b),
    lambda a, b: (a >= b) * (a - b),
]
LEAVES = [lambda theta, _: theta, lambda _, y: y, lambda theta, y: theta - y, lambda *_: 1]
formulas = st.recursive(
    st.sampled_from(LEAVES),
    lambda parts: st.builds(
        lambda join, a, b: lambda *at: join(*(f(*at) + 0 * at[0] for f in (a, b))),
        st.sampled_from(OPERATIONS),
        parts,
        parts,
    ),
    max_leaves=6,
)
# So few values that θ is often at a kink.
points = st.integers(-2, 2).map(Fraction)


@given(formulas, points, points, st.sampled_from([-1, 1]))
def test_a_derived_slope_is_the_limit_of_the_difference_quotients(formula, theta, y, side):
    def value(theta):
        return np.ravel(formula(np.array([theta]), np.array([y])))[0]

    step = side * Fraction(1, 10**40)
    assert record(formula)(theta, y) == value(theta)
    quotient = (value(theta + step) - value(theta)) / step
    assert abs(slope_of(record(formula), side)(theta, y) - quotient) < 1e-25


def truths(function):
    return lambda a, b: function(a > 1, b > 1)


USES = {
    "select": lambda a, b: np.select([a > b, a > 1], [a, b], 7),
    "clip": lambda a, b: np.clip(a, 1, None) + np.clip(b, 0.5, 2) + (a - b).clip(max=0),
    "logical_not": lambda a, b: np.logical_not(a > b),
    "invert": lambda a, b: ~(a > b),
    "zeros_like": lambda a, b: np.zeros_like(a),
    "ones_like": lambda a, b: np.ones_like(a),
    "sign": lambda a, b: np.sign(a - b),
    "cbrt": lambda a, b: np.cbrt(a - b - 0.1),
    "heaviside": lambda a, b: np.heaviside(a - b, 0.25),
}


@pytest.mark.parametrize("name", [*SYNONYMS, *(function.__name__ for function in curves.CURVES)])
def test_each_function_means_what_it_does_in_its_library(name):
    function = getattr(np, name, None) or getattr(special, name)
    if name in USES:
        formula = USES[name]
    elif name.startswith(("logical", "bitwise")):
        formula = truths(function)
    else:
        formula = lambda *at: function(*at[: function.nin])  # noqa: E731
    theta, y = np.meshgrid([0.3, 1.7, 2.5], [0.3, 0.9, 4])
    assert record(formula)(theta, y) == pytest.approx(1.0 * formula(theta, y), rel=1e-14)
    theta += 0.05
    quotient = (1.0 * formula(theta + 1e-6, y) - formula(theta - 1e-6, y)) / 2e-6
    assert slope_of(record(formula), 1)(theta, y) == pytest.approx(quotient, rel=1e-6, abs=1e-8)


TRUE_CURVES = {
    curves.EXP: mpmath.exp,
    curves.EXPM1: mpmath.expm1,
    curves.LOG: mpmath.log,
    curves.LOG1P: mpmath.log1p,
    curves.SINH: mpmath.sinh,
    curves.COSH: mpmath.cosh,
    curves.TANH: mpmath.tanh,
    curves.LOG_COSH: lambda x: mpmath.log(mpmath.cosh(x)),
    curves.LOGISTIC: mpmath.sigmoid,
    curves.SOFTPLUS: lambda x: mpmath.log1p(mpmath.exp(x)),
    curves.power(Fraction(-1, 3)): lambda x: 1 / mpmath.cbrt(x),
}
magnitudes = st.builds(
    lambda digits, power: digits * 2.0**power, st.floats(-2, 2), st.integers(-80, 8)
).filter(lambda x: abs(x) > 1e-30)


@mpmath.workdps(150)
@pytest.mark.parametrize("curve", TRUE_CURVES)
@given(magnitudes, magnitudes)
def test_a_curve_is_within_its_bound_in_floats_and_has_thirty_digits_in_full(curve, a, b):
    a, b = (abs(a), abs(b)) if curve.lo > -math.inf else (a / 2, b / 2)
    true = TRUE_CURVES[curve](mpmath.mpf(a) + b)
    precise = curve.precisely(Fraction(a) + Fraction(b))
    assert abs(mpmath.mpf(precise.numerator) / precise.denominator - true) <= 1e-30 * abs(true)
    estimate = (Estimate(np.array([a])) + Estimate(np.array([b]))).apply(curve)
    assert abs(estimate.centre[0] - true) <= estimate.radius[0]


def test_a_branch_that_is_not_taken_may_be_undefined():
    def poisson(theta, y):
        return np.where(y > 0, y * np.log(y / theta), 0) + theta - y

    assert ri.minimizers(poisson, [0, 1, 8]) == ri.Interval(3, 3)


def with_if(theta, y):
    return theta - y if theta > y else 2 * (y - theta)


def with_a_mask(theta, y):
    u = theta - y
    u[u < 0] *= -2
    return u


@pytest.mark.parametrize(
    "call",
    [
        lambda loss: ri.minimizers(loss, [1, 2, 3]),
        lambda loss: ri.risk(loss, 2, [1, 2, 3]),
        lambda loss: ri.certify(loss, 2, [1, 2, 3]),
        lambda loss: ri.conditional_minimizers(loss, [*"aab"], [1, 2, 3]),
    ],
)
@pytest.mark.parametrize(
    ("loss", "error", "advice"),
    [
        (with_if, TypeError, r"Python's if.* Write np\.where\(condition, a, b\)"),
        (lambda theta, y: max(theta - y, 0), TypeError, r"np\.maximum"),
        (with_a_mask, TypeError, r"indexes or loops .* np\.where"),
        (lambda theta, y: math.exp(theta - y), TypeError, r"Write np\.exp for math\.exp"),
        (lambda theta, y: np.mean((theta - y) ** 2), TypeError, "the loss of each observation"),
        (lambda theta, y: abs(theta - y).sum(), TypeError, "the loss of each observation"),
        (lambda theta, y: np.sin(theta - y), TypeError, "uses sin, which cannot be followed"),
        (lambda theta, y: np.arange(3) * (theta - y), TypeError, "pass `weights`"),
        (lambda theta, y: None, TypeError, "must compute a number .* NoneType"),
        (lambda u: u**2, TypeError, r"a function of \(theta, y\)"),
        (lambda theta, y: theta * np.nan, TypeError, "constant nan. Return a finite number"),
        (lambda theta, y: (theta - np.log(y - 2)) ** 2, ValueError, r"NaN .* y = 1, .* np\.where"),
        (lambda theta, y: theta**2 / (y - 3), ValueError, "y = 3, where it divides by zero"),
    ],
)
def test_a_formula_that_cannot_be_followed_is_told_what_to_write(call, loss, error, advice):
    with pytest.raises(error, match=advice):
        call(loss)


def test_an_endless_formula_is_refused():
    with pytest.raises(TypeError, match="more than 2000 steps"):
        ri.minimizers(lambda theta, y: sum(abs(theta - y - k) for k in range(1000)), [1])
