"""Is a reader's own implementation right?"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np

from .._checking.answers import fault_in_label, fault_in_number
from .._checking.samples import Sample, plain_outcomes, samples, simpler
from .._loss import Loss, LossLike
from .._numbers.scalars import Array
from .constants import minimizers, risk
from .reading import solver_for

# How many more calls the search for a simpler failure may take.
MOST_RETRIES = 500


@dataclass(frozen=True, repr=False, eq=False)
class Check:
    """What `check` found. It is true if every sample passed, and prints as a sentence."""

    y: Array | None
    """The simplest outcomes on which the function was seen to fail, or None."""
    weights: Array | None
    """Their weights, if the function takes any."""
    _finding: str = field(compare=False)

    def __bool__(self) -> bool:
        return self.y is None

    def __repr__(self) -> str:
        return self._finding


def check(function: Callable[..., Any], loss: LossLike, *, weights: bool = False) -> Check:
    """Test whether a function of yours returns the minimizers of a loss.

    It is tried on small samples in order of size, and then on ties, exact balances and long data.
    They are the same in every run. An exception, a NaN or a changed input is a failure.

    Args:
        function: It takes a NumPy array `y`. A number or a label that it returns must be a
            minimizer, to within rounding. A pair, an `Interval` or a set of labels must be all.
        loss: The price of each error.
        weights: Whether the function also takes an array `w` of weights, of which some may be 0.

    Examples:
        >>> import numpy as np
        >>> import reference_impl as ri
        >>> bool(ri.check(np.median, ri.Absolute()))
        True
        >>> ri.check(np.mean, ri.Absolute()).y
        array([1., 1., 2.])
    """
    if not callable(function):
        raise TypeError(f"check takes your function and then the loss, not {function!r:.40} first")
    if isinstance(function, Loss):
        raise TypeError("check takes your function and then the loss: swap the two")
    if not isinstance(weights, bool):
        raise TypeError("weights must be True or False: check makes up the weights itself")
    loss = solver_for(loss).loss
    passed, refusals = 0, []
    for sample in samples(loss, weights):
        best = _best(loss, sample)
        if isinstance(best, Exception):
            refusals.append(best)
        elif fault := _fault(function, loss, sample, best):
            return _failure(*_simplest(function, loss, sample, fault))
        else:
            passed += 1
    if not passed:
        raise ValueError(f"no sample could be checked, since {refusals[0]}")
    others = f" On {len(refusals)} more, the package finds no minimizer to compare with."
    return Check(None, None, f"Passed on all {passed} samples.{others * bool(refusals)}")


def _best(loss: Loss, sample: Sample) -> Any:
    """The minimizers, or the package's reason for giving none."""
    try:
        return minimizers(loss, sample.y, weights=sample.weights)
    except (ValueError, ArithmeticError) as refusal:
        return refusal


def _fault(function: Callable[..., Any], loss: Loss, sample: Sample, best: Any) -> str:
    """Nothing if it passes."""
    given = [each for each in sample if each is not None]
    copies = [each.copy() for each in given]
    try:
        answer = function(*copies)
    except (Exception, SystemExit) as error:
        return f"it raised {type(error).__name__}: {error}"
    if not all(map(np.array_equal, copies, given)):
        return f"it changed its input, to {' and '.join(map(_listed, copies))}."
    risk_of = partial(_risk, loss, sample)
    if isinstance(best, frozenset):
        return fault_in_label(answer, best, risk_of)
    return fault_in_number(answer, best, sample.y, risk_of)


def _risk(loss: Loss, sample: Sample, prediction: Any) -> float:
    return float(risk(loss, prediction, sample.y, weights=sample.weights))


def _simplest(
    function: Callable[..., Any], loss: Loss, sample: Sample, fault: str
) -> tuple[Sample, str]:
    plain = plain_outcomes(loss)
    candidates = simpler(sample, plain)
    for _ in range(MOST_RETRIES):
        if (candidate := next(candidates, None)) is None:
            break
        best = _best(loss, candidate)
        if not isinstance(best, Exception) and (found := _fault(function, loss, candidate, best)):
            sample, fault, candidates = candidate, found, simpler(candidate, plain)
    return sample, fault


def _failure(sample: Sample, fault: str) -> Check:
    weights = "" if sample.weights is None else f", w = {_listed(sample.weights)}"
    return Check(*sample, f"Failed on y = {_listed(sample.y)}{weights}: {fault}")


def _listed(array: Array) -> str:
    first = [repr(each).removesuffix(".0") for each in array.ravel()[:12].tolist()]
    return f"[{', '.join(first)}{f', … {array.size} in all' * (array.size > 12)}]"
