"""Catch a loss that is written as scikit-learn writes its metrics, with the outcome first."""

import inspect
import re
from collections.abc import Callable
from typing import Any

# How surely the words of a parameter's name mean the outcome. The first that fits counts.
_SENSES = {
    r"y?pred\w*|y?hat|ŷ|forecasts?|fcst|theta|θ|estimates?|fitted|guess|logits?": -1,
    r"y?true|truth|gt|actuals?|y?obs|observed|observations?|outcomes?": 2,
    r"prob\w*|scores?|est|fit|model|out|outputs?": 0,
    r"y|targets?|labels?": 1,
}


def refuse_outcome_first(formula: Callable[..., Any]) -> None:
    try:
        parameters = inspect.signature(formula).parameters.values()
    except ValueError:  # It is compiled, and has no names.
        return
    names = [each.name for each in parameters if each.kind <= each.POSITIONAL_OR_KEYWORD]
    if len(names) > 1 and _sense(names[0]) > _sense(names[1]):
        raise TypeError(
            f"the loss takes ({names[0]}, {names[1]}), with the outcome first, but here the "
            f"prediction comes first. Swap them, to ({names[1]}, {names[0]}). If {names[0]} is the "
            "prediction, call it theta"
        )


def _sense(name: str) -> int:
    words = re.split(r"[\d_]+|(?<=[a-z])(?=[A-Z])", name)
    fitting = (
        sense
        for pattern, sense in _SENSES.items()
        if any(re.fullmatch(pattern, word, re.IGNORECASE) for word in words)
    )
    return next(fitting, 0)
