"""The rules that integrate over one piece."""

import numpy as np

from .._numbers.scalars import Array
from .expectation import Function

# Two Gauss rules. One is odd, or both would split their weight evenly about a jump in the middle.
ORDERS = 48, 25


def gauss(h: Function, width: Array) -> Array:
    """Two estimates of the integral of h from 0 to each width. h gets a row for each piece."""
    from scipy.integrate import fixed_quad

    def integrand(u: Array) -> Array:
        # This substitution crowds the nodes towards the ends, where a jump could hide from them.
        share, speed = u**3 * (10 - 15 * u + 6 * u**2), 30 * (u * (1 - u)) ** 2
        return np.asarray(h(width[:, None] * share) * speed)

    return np.array([width * fixed_quad(integrand, 0, 1, n=order)[0] for order in ORDERS])


def parabola(
    h: Function, first: Array, step: Array | int, count: Array, at: Array
) -> tuple[Array, Array]:
    """Interpolate an h that is known only at `count` points, `step` apart from `first` on.

    Returns its value and its second difference `at` steps past the first point.
    """
    nearest = np.clip(np.round(at), 1, count - 2)
    before, here, after = (h(first + (nearest + k) * step) for k in (-1, 0, 1))
    t, bend = at - nearest, after - 2 * here + before
    return here + t * (after - before) / 2 + t**2 * bend / 2, bend
