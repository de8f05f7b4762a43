"""What the theorems are about, written from the textbook in exact arithmetic.

The tests judge the package by these definitions. Nothing here finds a minimizer, and nothing
here calls the package: a loss object only names a formula and carries its τ or δ. That formula
is written out in the `FAMILY` of the loss.
"""

from fractions import Fraction
from functools import cache

from mpmath import libmp

from tests.theorems.discovery import family_of

# The tests' data have so few digits that no kink lies within TINY of another point of interest,
# and a difference quotient over TINY is within NEGLIGIBLE of its limit.
TINY = Fraction(1, 10**120)
NEGLIGIBLE = Fraction(1, 10**60)
HALF = Fraction(1, 2)
LEFT, RIGHT = -1, +1
# Of logarithms and exponentials: 330 digits.
BITS = 1100


def loss_at(loss, theta, y):
    """ℓ(θ, y), the cost of predicting θ when the outcome is y."""
    return family_of(type(loss)).definition(loss, Fraction(theta), Fraction(y))


def average(values, weights=None):
    """Σ wᵢ·vᵢ / Σ wᵢ. Of truth values, it is the share of the weight on which they hold."""
    values = [Fraction(value) for value in values]
    if weights is None:
        return sum(values) / len(values)
    weights = [Fraction(w) for w in weights]
    return sum(w * value for w, value in zip(weights, values, strict=True)) / sum(weights)


def variance(values, weights=None):
    """The average squared distance from the average: the divisor is n."""
    centre = average(values, weights)
    return average([(value - centre) ** 2 for value in values], weights)


def risk(loss, theta, y, weights=None):
    """L(θ), the average loss. A float stands for exactly the value that it stores."""
    return average([loss_at(loss, theta, point) for point in y], weights)


def slope(loss, theta, side, y, weights=None):
    """The difference quotient of L at θ, over a TINY step to the LEFT or to the RIGHT."""
    theta, step = Fraction(theta), side * TINY
    return (risk(loss, theta + step, y, weights) - risk(loss, theta, y, weights)) / step


def minimizes(loss, theta, y, weights=None):
    """Whether a TINY step either way fails to lower L. L has one valley, so no other step does."""
    theta = Fraction(theta)
    least = risk(loss, theta, y, weights)
    return all(risk(loss, theta + step, y, weights) >= least for step in (-TINY, TINY))


def joint_risk(loss, f, x, y, p):
    """R(f) = E ℓ(f(X), Y), where the pair (xᵢ, yᵢ) has probability in proportion to pᵢ."""
    return average([loss_at(loss, f[xi], yi) for xi, yi in zip(x, y, strict=True)], p)


def law_given(label, x, p):
    """The weights of the outcomes given X = label."""
    return [pi if xi == label else 0 for xi, pi in zip(x, p, strict=True)]


def possible_labels(x, p):
    """The values that X takes with positive probability."""
    return sorted({xi for xi, pi in zip(x, p, strict=True) if pi > 0})


def log(number):
    """The natural logarithm, with an error far below TINY², and far below its own size."""
    number = Fraction(number)
    if abs(step := number - 1) < Fraction(1, 10**100):
        return step - step**2 / 2 + step**3 / 3
    return _log(number.numerator) - _log(number.denominator)


@cache
def _log(whole):
    return _precisely(libmp.mpf_log, whole)


def exp(power):
    """Past ±4000 it stands still, where no float and no weight can tell."""
    return _precisely(libmp.mpf_exp, Fraction(max(-4000, min(power, 4000))))


def _precisely(function, number):
    argument = libmp.from_rational(number.numerator, number.denominator, BITS)
    return Fraction(*libmp.to_rational(function(argument, BITS)))


def exact(*numbers):
    """A list of Fractions: exact(1, "0.1", "1/3")."""
    return [Fraction(number) for number in numbers]
