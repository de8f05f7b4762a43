"""Which prediction does a loss function ask for? The whole set of minimizers, exactly."""

from ._certificate import Certificate, certify
from ._conditional import conditional_minimizers, conditional_risk
from ._distributions import true_minimizers, true_risk
from ._interval import Interval
from ._losses import Absolute, Expectile, Fractional, Huber, Loss, Percentage, Square, Tilted
from ._minimizers import fractional_middle, mean, median, minimizers, quantile
from ._risk import risk

__all__ = [
    "Absolute",
    "Certificate",
    "Expectile",
    "Fractional",
    "Huber",
    "Interval",
    "Loss",
    "Percentage",
    "Square",
    "Tilted",
    "certify",
    "conditional_minimizers",
    "conditional_risk",
    "fractional_middle",
    "mean",
    "median",
    "minimizers",
    "quantile",
    "risk",
    "true_minimizers",
    "true_risk",
]
