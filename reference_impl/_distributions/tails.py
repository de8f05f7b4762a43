"""The ends of a distribution that no integral reaches: ±∞, and 0 for a loss that divides by y.

The density is followed outwards for as long as floats can hold it. What lies beyond is taken to
go on as a power of the distance, and the power is measured twice to see whether that is so.
"""

from dataclasses import dataclass, replace

import numpy as np

from .._numbers.scalars import Array
from .expectation import ACCURACY, Expectation, Function

# Each rung of a ladder is this many times further out than the last.
STEP = 4.0
# Below this a density is about to lose digits to underflow.
FAINT = 1e-280
# A density that drops to 0 from this share of the probability has ended, not broken down:
# if it went on, the total would fall visibly short of 1.
SUBSTANTIAL = 1e-5
# Two measurements of a power that agree this well show a power law.
STEADY = 1e-9
# A power this close to the threshold of divergence cannot be told from it.
ROUNDING = 1e-14
# The rest of a tail is taken to be at most this many times its share at the furthest point.
MARGIN = 1e4


def _unknown(y: Array) -> Array:
    return np.full_like(y, np.nan)


@dataclass(frozen=True)
class Tail:
    """The furthest point on one `side` of a distribution, after two nearer ones for a power law."""

    side: int
    y: Array
    # From the centre for a tail at ±∞, and from 0 for a tail at 0.
    distance: Array
    density: Array
    is_power_law: bool
    # What the distances are measured from, and the density for as far as SciPy can give it.
    origin: float = 0.0
    log_density: Function = _unknown

    def lacks(self, power: int) -> bool:
        """Whether this tail is seen to make E|Y|^power infinite."""
        if not self.is_power_law:
            return False
        growth = power if self.is_unbounded else -power
        return bool(_decay(self.density, self.distance)[0] - growth <= ROUNDING)

    def beyond(self, g: Function, cuts: Array) -> Expectation:
        """The part of E g(Y) that lies past the furthest point."""
        height = g(self.y) * self.density
        edge = height[-1] * self.distance[-1]
        # Without a power law there is nothing to extrapolate, and the rest must be negligible.
        ignored = Expectation(0.0, 0.0, MARGIN * abs(edge))
        if not self.is_power_law:
            return ignored
        if edge == 0 and self.is_unbounded and any(self.side * (cuts - self.y[-1]) >= 0):
            return Expectation(0.0, 0.0, np.inf)  # g may begin again past the cut.
        decay = _decay(height, self.distance)
        rest, again = edge / decay
        error = abs(rest - again) + abs(rest) * ROUNDING / decay[0]
        if not all(decay > 0):
            return ignored
        if error > STEADY * abs(rest):
            better, again = self._with_logarithm(g)
            wobble = ROUNDING + np.ptp(_decay(self.density, self.distance))
            if (doubt := abs(better - again) + abs(better) * wobble / decay[0]) < error:
                rest, error = better, doubt
        return Expectation(rest, abs(rest), error)

    @property
    def power(self) -> float:
        """The power of the distance that the density follows, if it follows one."""
        ratios = self.density[0] / self.density[-1], self.distance[0] / self.distance[-1]
        return float(np.divide(*np.log(ratios)))

    def _with_logarithm(self, g: Function) -> Array:
        """Two estimates of the rest, for a g such as y·log y.

        At t steps inwards on a logarithmic scale, its share is e^(rate·t) · (edge + tilt·t).
        """
        steps = np.log(self.distance[0] / self.distance[-1]) / np.array([2, 4])
        ratio = np.exp(np.outer([0, 1, 2], steps))
        y = self.origin + (self.y[-1] - self.origin) * ratio
        edge, one, two = g(y) * self.density[-1] * self.distance[-1] * ratio ** (self.power + 1)
        growth = one / edge + np.sqrt((one / edge) ** 2 - two / edge)
        rate, tilt = np.log(growth), one / growth - edge
        return np.where(rate > 0, abs(steps) * (edge / rate - tilt / rate**2), np.nan)

    @property
    def is_unbounded(self) -> bool:
        if self.is_power_law:
            return bool(self.distance[-1] > self.distance[0])
        return bool(self.side * (self.y[-1] - self.origin) > 0)

    def shifted(self, shift: float) -> "Tail":
        def log_density(y: Array) -> Array:
            return self.log_density(y - shift)

        return replace(self, y=self.y + shift, origin=self.origin + shift, log_density=log_density)


def _decay(height: Array, distance: Array) -> Array:
    """The r for which height × distance shrinks like e^(−r·|log distance|).

    It is measured from each point to the last.
    """
    stretch = distance[:-1] / distance[-1]
    return np.asarray(np.log(height[:-1] / height[-1] * stretch) / abs(np.log(stretch)))


def follow(
    density: Function, origin: float, ladder: Array, side: int, faint: float
) -> tuple[Array, list[Tail]]:
    """The rungs of `ladder` that are worth integrating over, and the tail past them, if any.

    The first rung is the centre of the distribution. A density below `faint` has vanished.
    """
    count = _visible(density, ladder, faint)
    rungs = ladder[:count]
    distance, height = abs(rungs - origin), density(rungs)
    far = [-1 - count // 4, -1 - count // 8, -1]
    is_power_law = bool(np.ptp(_decay(height[far], distance[far])) < STEADY)
    if is_power_law or count == len(ladder):
        return rungs, [Tail(side, rungs[far], distance[far], height[far], is_power_law)]

    # SciPy's density for a stable law keeps to a power, and then wrongly fades. Where too little
    # probability is left for the total to expose that, the fading is not believed.
    share = height * distance
    straight = 2 + np.flatnonzero(abs(np.diff(np.log(share), 2)) < 1e-3)
    if len(straight) > 1 and share[straight[-1]] < 10 * ACCURACY:
        rungs = rungs[: straight[-1] + 1]
    else:
        brink, past = ladder[count - 1 : count + 1]
        for _ in range(18):  # Eight to this power is finer than a float.
            points = np.linspace(brink, past, 9)
            brink, past = points[_visible(density, points[:-1], faint) - 1 :][:2]
        rungs = np.append(rungs, brink)
        reach = abs(brink - origin)
        if density(np.array(brink - side * reach / 100)) * reach > SUBSTANTIAL:
            return np.append(rungs, past), []
    y = rungs[-1:]
    return rungs, [Tail(side, y, abs(y - origin), density(y), is_power_law=False)]


def _visible(density: Function, points: Array, faint: float) -> int:
    """How many points lead up to the last one at which the density shows."""
    count = 1
    # Eight at a time, since a light tail may be slow or wrong far past its underflow.
    for start in range(1, len(points), 8):
        seen = np.flatnonzero(density(points[start : start + 8]) > faint)
        count = start + int(seen.max(initial=-1)) + 1
        if count < start + 8:
            break
    return count
