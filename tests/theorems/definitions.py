"""What the theorems are about, written from the textbook in exact arithmetic.

The tests judge the package by these definitions. Nothing here finds a minimizer, and nothing
here calls the package: a loss object only names a formula and carries its τ or δ.
"""

from fractions import Fraction

import reference_impl as ri


def loss_at(loss, theta, y):
    """ℓ(θ, y), the cost of predicting θ when the outcome is y."""
    theta, y = Fraction(theta), Fraction(y)
    match loss:
        case ri.Square():
            return (theta - y) ** 2
        case ri.Absolute():
            return abs(theta - y)
        case ri.Tilted(tau=tau):
            return (1 - tau) * (theta - y) if theta >= y else tau * (y - theta)
        case ri.Fractional():
            return max(theta / y, y / theta) - 1
        case ri.Percentage():
            return abs(theta - y) / y
        case ri.Expectile(tau=tau):
            return (1 - tau if theta >= y else tau) * (theta - y) ** 2
        case ri.Huber(delta=delta):
            miss = abs(theta - y)
            return miss**2 / 2 if miss <= delta else delta * (miss - delta / 2)
    raise NotImplementedError(f"write the definition of {loss!r} here")


def average(values, weights=None):
    """Σ wᵢ·vᵢ / Σ wᵢ. Of truth values, it is the share of the weight on which they hold."""
    values = [Fraction(value) for value in values]
    weights = [1] * len(values) if weights is None else [Fraction(w) for w in weights]
    return sum(w * value for w, value in zip(weights, values, strict=True)) / sum(weights)


def risk(loss, theta, y, weights=None):
    """L(θ), the average loss. A float stands for exactly the value that it stores."""
    return average([loss_at(loss, theta, point) for point in y], weights)
