"""One file for each loss: its formula, its slopes, its domain and the slope of its risk."""

from .absolute import Absolute
from .base import Loss, check_loss
from .expectile import Expectile
from .fractional import Fractional
from .huber import Huber
from .percentage import Percentage
from .square import Square
from .tilted import Tilted

LOSSES = (Square, Absolute, Tilted, Fractional, Percentage, Expectile, Huber)

__all__ = [
    "LOSSES",
    "Absolute",
    "Expectile",
    "Fractional",
    "Huber",
    "Loss",
    "Percentage",
    "Square",
    "Tilted",
    "check_loss",
]
