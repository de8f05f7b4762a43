"""The labels that one call meets, as outcomes and as predictions, under one set of codes."""

from collections.abc import Callable, Collection, Hashable
from functools import cached_property
from itertools import islice
from numbers import Real
from typing import Any

import numpy as np

from .._numbers.scalars import Array
from .alerts import warn
from .codes import first_appearances
from .inputs import first_entry
from .labels import Coding, coded_array, codes_in
from .tables import library_of


class Codebook:
    """It reads the outcomes first. Either kind may be restricted to the labels of a cost table."""

    def __init__(
        self, actions: Collection[Hashable] | None, labels: Collection[Hashable] | None
    ) -> None:
        self._allowed = {"action": actions, "label": labels}
        self.labels: list[Hashable] = []
        self.outcome_labels: list[Hashable] = []

    @cached_property
    def _codes(self) -> dict[Hashable, int]:
        return dict(zip(self.labels, range(len(self.labels)), strict=True))

    def outcomes(self, y: Any) -> Array:
        labels, codes = self._checked(_one_or_many(y, "y", _is_single(y)), "y", "label")
        self.labels, self.outcome_labels = list(labels), labels
        return codes

    def predictions(self, theta: Any, name: str) -> Array:
        if isinstance(theta, frozenset) and not self.knows(theta):
            if len(theta) != 1:
                raise TypeError(f"{name} is a set of {len(theta)} labels: choose one of them")
            (theta,) = theta
            is_single = True
        else:
            is_single = self._is_one_tuple(theta) if isinstance(theta, tuple) else _is_single(theta)
        labels, codes = self._checked(_one_or_many(theta, name, is_single), name, "action")
        return np.asarray(self._enter(labels)[codes])

    def _enter(self, labels: list[Hashable]) -> Array:
        """The code of each of these labels, which all differ."""
        codes = codes_in(self._codes, labels)
        self.labels += map(labels.__getitem__, np.flatnonzero(codes >= len(self.labels)))
        return codes

    def knows(self, label: Any) -> bool:
        return _is_hashable(label) and label in (self._allowed["action"] or self._codes)

    def paired(
        self, function: Callable[[Any, Any], Any], theta: Array, y: Array
    ) -> tuple[list[Any], Array]:
        """The function at each different pair of labels, and which pair each entry has."""
        pairs = theta * len(self.labels) + y
        rows, places = first_appearances(np.ravel(pairs))
        firsts, seconds = np.divmod(np.ravel(pairs)[rows], len(self.labels))
        named = (map(self.labels.__getitem__, codes.tolist()) for codes in (firsts, seconds))
        return list(map(function, *named)), places.reshape(np.shape(pairs))

    def warn_of_other_kinds(self) -> None:
        """Probabilities in the place of classes, or "1" for 1, would score as wrong in silence."""
        if self._allowed["action"] is None and (unseen := self.labels[len(self.outcome_labels) :]):
            kinds = set(map(_kind, self.outcome_labels))
            if strangers := [label for label in unseen if _kind(label) not in kinds]:
                warn(
                    f"predictions such as {strangers[0]!r} count as wrong, since they are not of "
                    f"the kind of the labels in y: {listed(self.outcome_labels)}"
                )

    def _is_one_tuple(self, theta: tuple[Any, ...]) -> bool:
        """A tuple holds many predictions, unless labels are tuples and its entries are not."""
        if self.knows(theta):
            return True
        known = self._allowed["action"] or self.labels
        are_tuples = any(isinstance(label, tuple) for label in known)
        return are_tuples and not all(isinstance(e, tuple) or self.knows(e) for e in theta)

    def _checked(self, coding: Coding, name: str, role: str) -> Coding:
        labels, codes = coding
        if (allowed := self._allowed[role]) is not None:
            for code, label in enumerate(labels):
                if label not in allowed:
                    raise ValueError(
                        f"{first_entry(name, codes == code)} is {label!r}, but the cost table has "
                        f"no such {role}: it has {listed(allowed)}"
                    )
        return coding


def listed(labels: Collection[Hashable]) -> str:
    """The first few, for a message."""
    rest = f" and {len(labels) - 8} more" if len(labels) > 8 else ""
    return ", ".join(map(repr, islice(labels, 8))) + rest


def _kind(label: Any) -> Any:
    if isinstance(label, Real | np.bool_):
        return "fraction" if label % 1 else "whole number"
    return "text" if isinstance(label, str) else type(label)


def _is_single(values: Any) -> bool:
    return isinstance(values, str | bytes | frozenset) or not (
        library_of(values) or hasattr(values, "__array__") or np.iterable(values)
    )


def _one_or_many(values: Any, name: str, is_single: bool) -> Coding:
    if is_single:
        values, label = np.empty((), object), values
        values[()] = label
    return coded_array(values, name)


def _is_hashable(value: Any) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return True
