"""Wrong mathematics. Each function plants one piece in the package, through `patch.setattr`."""

from fractions import Fraction
from math import floor

import reference_impl as ri
from reference_impl._estimate import square_root
from reference_impl._numbers import LEFT
from reference_impl._sample import Sample
from reference_impl._sums import Sums


def wrap(patch, owner, name, wrong):
    """Replace a function by `wrong`, which takes the true function as its first argument."""
    true = getattr(owner, name)
    patch.setattr(owner, name, lambda *args, **kwargs: wrong(true, *args, **kwargs))


def swapped_fractional_formula(patch):
    def root(self, sums, knot):
        return square_root(sums.below(knot, LEFT, power=1) / sums.above(knot, LEFT, power=-1))

    patch.setattr(ri.Fractional, "_root", root)


def missed_kink(patch):
    """Always the zero of the derivative, even where that lies beyond its two data points."""

    def minimizers(true, self, sums):
        lo, hi = true(self, sums)
        if lo in sums.points.tolist() and sums.below(Fraction(lo), LEFT) > 0:
            lo = hi = self._root(sums, Fraction(lo))
        return lo, hi

    wrap(patch, ri.Fractional, "_minimizers", minimizers)


def tau_swapped_in_the_solver(patch):
    wrap(patch, ri.Tilted, "_minimizers", lambda true, self, sums: true(mirror(self), sums))


def tau_swapped_throughout(patch):
    """The loss, its slope and its solver agree with each other, and not with the definition."""
    for name in ("value", "slope", "_minimizers"):
        wrap(patch, ri.Tilted, name, lambda true, self, *args: true(mirror(self), *args))


def mirror(loss):
    return ri.Tilted(1 - loss.tau)


def strict_count_in_the_solver(patch):
    """Take the first point with half of the weight strictly below it, not at or below it."""

    def minimizers(true, self, sums):
        half, points = sums.total() / 2, sums.points.tolist()
        lo = next((y for y in points if sums.below(Fraction(y), LEFT) >= half), points[-1])
        return lo, max(lo, true(self, sums)[1])

    wrap(patch, ri.Absolute, "_minimizers", minimizers)


def strict_count_in_the_slope(patch):
    """Count y < θ where the right slope needs y ≤ θ."""
    wrap(patch, ri.Absolute, "slope", lambda true, self, theta, y, side: true(self, theta, y, LEFT))


def change_ends(patch, kind, change):
    wrap(patch, kind, "_minimizers", lambda true, self, sums: change(*true(self, sums)))


def interval_cut_to_its_lower_end(patch):
    change_ends(patch, ri.Absolute, lambda lo, hi: (lo, lo))


def interval_cut_to_its_upper_end(patch):
    change_ends(patch, ri.Absolute, lambda lo, hi: (hi, hi))


def interval_widened(patch):
    change_ends(patch, ri.Absolute, lambda lo, hi: (lo, hi + (hi - lo) / 10**20))


def interpolated_quantile(patch):
    """NumPy's default rule, on equally weighted data."""

    def minimizers(true, self, sums):
        if sums.sample.weights is not None:
            return true(self, sums)
        y, rank = sums.points.tolist(), self.tau * (len(sums.points) - 1)
        below, above = y[floor(rank)], y[min(floor(rank) + 1, len(y) - 1)]
        return (below + (rank % 1) * (above - below),) * 2

    wrap(patch, ri.Tilted, "_minimizers", minimizers)


def ignored_weights(patch):
    wrap(patch, Sums, "__init__", lambda true, self, data, *rest: true(self, Sample(data.y), *rest))


def constant_added_to_a_loss(patch):
    wrap(patch, ri.Square, "value", lambda true, self, theta, y: true(self, theta, y) + 1)


def predictor_that_ignores_x(patch):
    def conditional_minimizers(true, loss, x, y, *, weights=None):
        labels = true(loss, x, y, weights=weights)
        return dict.fromkeys(labels, ri.minimizers(loss, y, weights=weights))

    wrap(patch, ri, "conditional_minimizers", conditional_minimizers)
