"""Measure the error of the losses that take a logarithm, against many digits."""

from collections.abc import Callable
from decimal import Decimal, localcontext
from typing import Any

import numpy as np

import reference_impl as ri
from _plugins.tables.prose import table

PAIRS = 2000
DIGITS = 80

Definition = Callable[[Decimal, Decimal], Decimal]
CANCELLING: dict[ri.Loss, Definition] = {
    ri.Poisson(): lambda theta, y: theta - y + y * (y / theta).ln(),
    ri.Gamma(): lambda theta, y: y / theta - (y / theta).ln() - 1,
}


def worst_error(loss: ri.Loss, definition: Definition, theta: Any, y: Any) -> str:
    with localcontext(prec=DIGITS):
        true = map(definition, map(Decimal, theta), map(Decimal, y))
        errors = [abs(Decimal(a) / b - 1) for a, b in zip(loss(theta, y), true, strict=True)]
    return f"{max(errors):.1e}".replace("-", "−")


def rounding_errors() -> str:
    random = np.random.default_rng(0)
    y, side = 10 ** random.uniform(-100, 100, PAIRS), random.choice([-1, 1], PAIRS)
    # As shares of y, or of 1 for the log loss.
    gaps = 2 ** random.uniform(-52, -3, PAIRS), 2 ** random.uniform(-3, 0, PAIRS)
    rows = [
        [type(loss).__name__, *(worst_error(loss, true, y * (1 + side * gap), y) for gap in gaps)]
        for loss, true in CANCELLING.items()
    ]
    classes = (side + 1) / 2
    errors = (worst_error(ri.LogLoss(), _log_loss, abs(classes - gap), classes) for gap in gaps)
    return (
        f"These are the largest relative errors in {PAIRS} seeded pairs each, against {DIGITS}"
        " digits. For the log loss, close means within ⅛.\n\n"
        + table(["loss", "θ close to y", "further off"], [*rows, ["LogLoss", *errors]])
    )


def _log_loss(theta: Decimal, y: Decimal) -> Decimal:
    return -(theta if y else 1 - theta).ln()
