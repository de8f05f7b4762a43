"""Wrong mathematics. Each function plants one piece in the package, through `patch.setattr`."""

from math import floor, sqrt
from statistics import geometric_mean

import numpy as np

import reference_impl as ri
from reference_impl._solve import Samples
from tests.theorems.definitions import LEFT


def wrap(patch, owner, name, wrong):
    """Replace a function by `wrong`, which takes the true function as its first argument."""
    true = getattr(owner, name)
    patch.setattr(owner, name, lambda *args, **kwargs: wrong(true, *args, **kwargs))


def change_ends(patch, kind, change):
    """Pass the true ends of each sample's minimizers through `change(lo, hi, loss, y, w)`."""

    def minimizers(true, loss, data):
        samples = data.exact_y.fractions(), data.exact_weights.fractions()
        rows = zip(*true(loss, data), *samples, strict=True)
        return tuple(np.array([change(lo, hi, loss, y, w) for lo, hi, y, w in rows], object).T)

    wrap(patch, kind, "minimizers", minimizers)


def swapped_fractional_formula(patch):
    """Between two data points, the root of Σ y below over Σ 1/y above."""

    def change(lo, hi, loss, y, w):
        if not (y < lo).any() or not (y > lo).any() or lo in y:
            return lo, hi
        return (sqrt(sum((w * y)[y < lo]) / sum((w / y)[y > lo])),) * 2

    change_ends(patch, ri.Fractional, change)


def missed_kink(patch):
    """Always the zero of the derivative, even where that lies beyond its two data points."""

    def change(lo, hi, loss, y, w):
        if lo not in y or lo == min(y):
            return lo, hi
        return (sqrt(sum((w * y)[y >= lo]) / sum((w / y)[y < lo])),) * 2

    change_ends(patch, ri.Fractional, change)


def tau_swapped_in_the_solver(patch):
    wrap(patch, ri.Tilted, "minimizers", lambda true, self, data: true(mirror(self), data))


def tau_swapped_throughout(patch):
    """The loss, its slope and its solver agree with each other, and not with the definition."""
    for name in ("value", "slope", "minimizers"):
        wrap(patch, ri.Tilted, name, lambda true, self, *args: true(mirror(self), *args))


def mirror(loss):
    return ri.Tilted(1 - loss.tau)


def strict_count_in_the_solver(patch):
    """Take the first point with half of the weight strictly below it, not at or below it."""

    def change(lo, hi, loss, y, w):
        first = min((point for point in y if 2 * sum(w[y < point]) >= sum(w)), default=max(y))
        return first, max(first, hi)

    change_ends(patch, ri.Absolute, change)


def strict_count_in_the_slope(patch):
    """Count y < θ where the right slope needs y ≤ θ."""
    wrap(patch, ri.Absolute, "slope", lambda true, self, theta, y, side: true(self, theta, y, LEFT))


def interval_cut_to_its_lower_end(patch):
    change_ends(patch, ri.Absolute, lambda lo, hi, *_: (lo, lo))


def interval_cut_to_its_upper_end(patch):
    change_ends(patch, ri.Absolute, lambda lo, hi, *_: (hi, hi))


def interval_widened(patch):
    change_ends(patch, ri.Absolute, lambda lo, hi, *_: (lo, hi + (hi - lo) / 10**20))


def interpolated_quantile(patch):
    """NumPy's default rule, on equally weighted data."""

    def change(lo, hi, loss, y, w):
        if min(w) < max(w):
            return lo, hi
        y, rank = sorted(y), loss.tau * (len(y) - 1)
        below, above = y[floor(rank)], y[min(floor(rank) + 1, len(y) - 1)]
        return (below + (rank % 1) * (above - below),) * 2

    change_ends(patch, ri.Tilted, change)


def ignored_weights(patch):
    wrap(patch, Samples, "__init__", lambda true, self, y, _, *rest: true(self, y, None, *rest))


def constant_added_to_a_loss(patch):
    wrap(patch, ri.Square, "value", lambda true, self, theta, y: true(self, theta, y) + 1)


def deviance_for_the_loss(patch):
    wrap(patch, ri.Poisson, "value", lambda true, self, theta, y: 2 * true(self, theta, y))


def geometric_mean_for_the_mean(patch):
    def change(lo, hi, loss, y, w):
        return (geometric_mean(y[w > 0]),) * 2

    change_ends(patch, ri.Gamma, change)


def classes_swapped(patch):
    wrap(
        patch,
        ri.LogLoss,
        "slope",
        lambda true, self, theta, y, side: true(self, theta, 1 - y, side),
    )


def costs_swapped(patch):
    """The table is read by columns, so the threshold is c₁/(c₀ + c₁)."""

    def value(true, self, theta, y):
        is_square = self.table.keys() == self.table[theta].keys()
        return true(self, y, theta) if is_square else true(self, theta, y)

    wrap(patch, ri.Costs, "value", value)


def tied_mode_lost(patch):
    keep_one = np.frompyfunc(lambda modes: frozenset([min(modes, key=str)]), 1, 1)
    wrap(patch, ri.ZeroOne, "minimizers", lambda true, self, data: keep_one(true(self, data)))


def log_odds_without_the_half(patch):
    patch.setattr(ri.Exponential, "minimizers", lambda self, data: ri.Logistic().minimizers(data))


def predictor_that_ignores_x(patch):
    def conditional_minimizers(true, loss, x, y, *, weights=None):
        labels = true(loss, x, y, weights=weights)
        return dict.fromkeys(labels, ri.minimizers(loss, y, weights=weights))

    wrap(patch, ri, "conditional_minimizers", conditional_minimizers)


def mean_of_one_point_more(patch):
    """The sum is divided by n + 1, so that 1, 2, 9 give 3."""
    wrap(
        patch,
        Samples,
        "mean",
        lambda true, data: [e * data.size / (data.size + 1) for e in true(data)],
    )


def median_cut_to_its_lower_end(patch):
    """In the solver, so that 1, 2, 3, 4 give 2."""
    wrap(patch, Samples, "split_points", lambda true, *args, **named: true(*args, **named)[:1] * 2)


def ratio_upside_down(patch):
    """In the solver, so that 1, 2, 24 give 0.25."""
    wrap(
        patch,
        Samples,
        "root_of_ratio",
        lambda true, *a, **named: [1 / e for e in true(*a, **named)],
    )
