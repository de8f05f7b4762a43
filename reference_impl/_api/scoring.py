"""Predictions that each have their own outcome: their score, skill and calibration."""

from functools import partial
from typing import Any

from .._loss import LossLike, checked
from .._numbers.scalars import Numbers, gather
from .._solve.calibration import Calibration, calibrate
from .reading import pairs, refuse_columns, solver_for, which_sample


def score(
    loss: LossLike,
    predictions: Numbers,
    y: Numbers,
    *,
    weights: Numbers = None,
    axis: int | None = 0,
) -> Any:
    """The weighted average loss of each prediction against its own outcome.

    Args:
        loss: The price of each error.
        predictions: Of the shape of `y`, or one number for all. They come first, as θ does
            everywhere here. In scikit-learn they come second.
        y: The outcomes.
        weights: How much each observation counts.
        axis: The axis along which the observations run. None flattens `y`.

    Examples:
        >>> import reference_impl as ri
        >>> ri.score(ri.Square(), [1, 2, 6], [1, 2, 9])
        3.0
    """
    solver = solver_for(loss)
    theta, data, shape = pairs(solver, predictions, y, weights, axis)
    return gather(solver.risks(theta, data), shape)


def skill(
    loss: LossLike,
    predictions: Numbers,
    y: Numbers,
    *,
    weights: Numbers = None,
    axis: int | None = 0,
) -> Any:
    """1 − `score` / the least risk of a constant on the same `y`. Under the square loss it is R².

    It is 1 for no loss at all, 0 for the best constant, and negative for anything worse.

    Raises:
        ValueError: If the least risk is 0 or is not attained, or the loss is seen to be negative.

    Examples:
        >>> import reference_impl as ri
        >>> ri.skill(ri.Absolute(), [1, 2, 7], [1, 2, 9])
        0.75
    """
    solver = solver_for(loss)
    theta, data, shape = pairs(solver, predictions, y, weights, axis)
    return gather(solver.skills(theta, data, partial(which_sample, shape)), shape)


def calibration(
    loss: LossLike, predictions: Numbers, y: Numbers, *, weights: Numbers = None
) -> Calibration:
    """Check that the predictions are, on average, the statistic that the loss asks for.

    They are called too low or too high if their average slope misses 0 by more than two standard
    errors. That assumes independent observations, and a weight is an importance and not a count.
    A prediction at an end of the domain counts as slope 0 on that side. `y` is one-dimensional.

    Raises:
        ValueError: If the loss is seen to jump, or a slope is infinite.

    Examples:
        >>> from textwrap import fill
        >>> import reference_impl as ri
        >>> verdict = ri.calibration(ri.Tilted(0.9), 77.5, range(1, 101))
        >>> print(fill(str(verdict), width=80))
        predictions are too low: 23% of outcomes lie above them, against 10% asked
        (standard error 3%). Calibration is only a necessary condition.
    """
    loss = checked(loss)
    theta, data, shape = pairs(solver_for(loss), predictions, y, weights)
    refuse_columns(data, shape, "for calibration")
    return calibrate(loss, theta, data)
