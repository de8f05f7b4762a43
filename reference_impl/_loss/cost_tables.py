"""Read a table of costs, or say what is wrong with it."""

from collections.abc import Hashable, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any, Generic, TypeVar

from .._data.labels import coded_array
from .._data.tables import is_frame
from .loss import as_written
from .words import parameter

Entry = TypeVar("Entry")


class Frozen(Mapping[Hashable, Entry], Generic[Entry]):
    """A dict that cannot change, so that a loss that holds one is a value."""

    def __init__(self, entries: dict[Hashable, Entry]) -> None:
        self._entries = entries

    def __getitem__(self, key: Hashable) -> Entry:
        return self._entries[key]

    def __iter__(self) -> Iterator[Hashable]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def __hash__(self) -> int:
        return hash(frozenset(self.items()))

    def __repr__(self) -> str:
        return repr({key: as_written(entry) for key, entry in self.items()})


def cost_table(table: Any) -> Frozen[Frozen[Fraction]]:
    """Each action's cost at each label, as it was typed."""
    if not (isinstance(table, Mapping) and all(isinstance(row, Mapping) for row in table.values())):
        remedy = ": for a pandas frame with a row for each action, .to_dict('index') makes one"
        raise TypeError(
            f"the cost table must be a dict {{action: {{label: cost}}}}{remedy * is_frame(table)}"
        )
    labels = list({label: None for row in table.values() for label in row})
    if not labels:
        raise ValueError("the cost table needs at least one action and one label")
    coded_array(list(table), "the cost table's actions")
    coded_array(labels, "the cost table's labels")
    read = lru_cache(None, typed=True)(parameter)

    def cost(action: Hashable, label: Hashable) -> Fraction:
        if label not in table[action]:
            raise ValueError(f"the action {action!r} has no cost at the label {label!r}")
        try:
            return read(table[action][label], "cost")
        except (TypeError, ValueError):
            return parameter(table[action][label], f"the cost of {action!r} at {label!r}")

    return Frozen({a: Frozen({label: cost(a, label) for label in labels}) for a in table})
