from collections.abc import Collection, Hashable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from .._loss import LabelLoss, Number, Shape, Tallies, cost_table


@dataclass(frozen=True, repr=False)
class Costs(LabelLoss):
    """A table `{action: {label: cost}}`: what each action costs at each outcome.

    Its minimizers are the actions of least expected cost. Actions and labels are any hashable
    values, and need not be alike. Costs are read as they were typed, and a gain is a negative cost.

    Examples:
        >>> import reference_impl as ri
        >>> alarm = ri.Costs({"ring": {"calm": 1, "fire": 0}, "wait": {"calm": 0, "fire": 4}})
        >>> sorted(ri.minimizers(alarm, ["calm", "fire"], weights=[0.8, 0.2]))
        ['ring', 'wait']
    """

    table: Mapping[Hashable, Mapping[Hashable, Fraction]]
    risk_shape = Shape.FINITE

    def __init__(self, table: Mapping[Hashable, Mapping[Hashable, Number]]) -> None:
        super().__init__(table=cost_table(table))

    @property
    def actions(self) -> Collection[Hashable]:
        return self.table.keys()

    @property
    def labels(self) -> Collection[Hashable]:
        return next(iter(self.table.values())).keys()

    def value(self, theta: Hashable, y: Hashable) -> Fraction:
        return self.table[theta][y]

    def minimizers(self, data: Tallies) -> Any:  # type: ignore[override]
        """thm-costs: the actions of least expected cost."""
        return data.cheapest()
