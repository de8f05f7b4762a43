"""The ends of a distribution that no integral reaches: ±∞, and 0 for a loss that divides by y.

The density is followed outwards for as long as floats can hold it. What lies beyond is taken to
go on as a power of the distance, and the power is measured twice to see whether that is so.
"""

from dataclasses import dataclass

import numpy as np

from .._numbers import Array
from .law import Expectation, Function

# Each rung of a ladder is this many times further out than the last.
STEP = 4.0
# A density that vanishes within this many rungs has no tail to speak of.
NEAR = 8
# Below this a density is about to lose digits to underflow.
FAINT = 1e-280
# Two measurements of a power that agree this well show a power law.
STEADY = 1e-9
# A power this close to the threshold of divergence cannot be told from it.
ROUNDING = 1e-14
# The rest of a tail is taken to be at most this many times its share at the furthest point.
MARGIN = 1e4


@dataclass(frozen=True)
class Tail:
    """Three far points, the furthest last, on one `side` of a distribution."""

    side: int
    y: Array
    # From the centre for a tail at ±∞, and from 0 for a tail at 0.
    distance: Array
    density: Array

    def lacks(self, power: int) -> bool:
        """Whether this tail is seen to make E|Y|^power infinite."""
        outwards = np.sign(self.distance[-1] - self.distance[0])
        decay = self._decay(self.density) - power * outwards
        return self._is_power_law and bool(decay[0] <= ROUNDING)

    def beyond(self, g: Function, cuts: Array) -> Expectation:
        """The part of E g(Y) that lies past the furthest point."""
        height = g(self.y) * self.density
        edge = height[-1] * self.distance[-1]
        # Without a power law there is nothing to extrapolate, and the rest must be negligible.
        ignored = Expectation(0.0, 0.0, MARGIN * abs(edge))
        if not self._is_power_law:
            return ignored
        if edge == 0 and any(self.side * (cuts - self.y[-1]) >= 0):
            return Expectation(0.0, 0.0, np.inf)  # g may begin again past the cut.
        decay = self._decay(height)
        rest, again = edge / decay
        error = abs(rest - again) + abs(rest) * ROUNDING / decay[0]
        return Expectation(rest, abs(rest), error) if all(decay > 0) else ignored

    @property
    def _is_power_law(self) -> bool:
        return bool(np.ptp(self._decay(self.density)) < STEADY)

    def _decay(self, height: Array) -> Array:
        """The r for which height × distance shrinks like e^(−r·|log distance|), over two spans."""
        stretch = self.distance[:-1] / self.distance[-1]
        decay: Array = np.log(height[:-1] / height[-1] * stretch) / abs(np.log(stretch))
        return decay


def follow(
    density: Function, origin: float, ladder: Array, side: int, spread: float
) -> tuple[Array, list[Tail]]:
    """The rungs of `ladder` that are worth integrating over, and the tail past them, if any."""
    faint = FAINT / min(spread, 1)

    def visible(points: Array) -> int:
        # A few at a time, since a light tail may be slow or wrong far past its underflow.
        for start in range(0, len(points), NEAR):
            seen = density(points[start : start + NEAR]) > faint
            if not seen.all():
                return start + int(seen.argmin())
        return len(points)

    count = NEAR - 1 + visible(ladder[NEAR - 1 :])
    if count < NEAR:
        return ladder[:NEAR], []
    rungs = ladder[:count]
    if count < len(ladder):
        closer = np.linspace(ladder[count - 1], ladder[count], 33)
        rungs = np.append(rungs[:-1], closer[visible(closer) - 1])
    y = rungs[[-1 - count // 4, -1 - count // 8, -1]]
    return rungs, [Tail(side, y, abs(y - origin), density(y))]
