"""What a loss is, and the words to write one in."""

from .._numbers.scalars import Number, Operand
from .digits import close_to_y, x_minus_log1p
from .domains import BINARY, NONNEGATIVE, POSITIVE, PROBABILITIES, REALS, Domain
from .loss import (
    Data,
    Ends,
    Loss,
    LossLike,
    Own,
    Shape,
    checked,
    formula_of,
    name_of,
    outcomes,
    predictions,
    slope_on,
)
from .words import HALF, formula, level, log, log1p, maximum, minimum, parameter, too_high, where

__all__ = [
    "BINARY",
    "HALF",
    "NONNEGATIVE",
    "POSITIVE",
    "PROBABILITIES",
    "REALS",
    "Data",
    "Domain",
    "Ends",
    "Loss",
    "LossLike",
    "Number",
    "Operand",
    "Own",
    "Shape",
    "checked",
    "close_to_y",
    "formula",
    "formula_of",
    "level",
    "log",
    "log1p",
    "maximum",
    "minimum",
    "name_of",
    "outcomes",
    "parameter",
    "predictions",
    "slope_on",
    "too_high",
    "where",
    "x_minus_log1p",
]
