"""Random data that aim at the hard cases: ties, intervals, one point and zero weights.

Plain random samples almost never have an interval of minimizers, so these tilt the weights until
the risk's slope is exactly zero somewhere. test_strategies.py measures how often they succeed.
"""

from fractions import Fraction
from functools import cache
from itertools import pairwise
from math import prod

from hypothesis import strategies as st

from tests.theorems.definitions import LEFT, RIGHT, exact


def fractions(lowest, highest):
    parts = st.tuples(st.integers(lowest, highest), st.sampled_from([1, 2, 3, 7, 10]))
    return parts.map(lambda part: Fraction(*part))


def numbers(lowest):
    """Small whole numbers, which collide; fractions; and the very large and very small."""
    ordinary = fractions(lowest, 50)
    scales = st.sampled_from(exact("1e-9", 1, "1e9"))
    small = st.sampled_from([Fraction(k) for k in (0, 1, 2, -1, 3, -2, 4) if k >= lowest])
    return small | ordinary | st.tuples(ordinary, scales).map(prod)


reals = numbers(-50)
positives = numbers(1)
classes = st.sampled_from(exact(0, 1))
signs = st.sampled_from(exact(1, -1))
shares = st.integers(0, 12).map(lambda k: Fraction(k, 12))
INNER_LEVELS = exact("1/2", "1/3", "2/3", "1/4", "3/4", "1/5", "4/5", "1/6", "0.01", "0.99")
inner_levels = st.sampled_from(INNER_LEVELS)
levels = st.sampled_from(exact("1/2", 0, 1) + INNER_LEVELS + exact(0, 1))
one_weight = st.sampled_from(exact(1, 0, 2, 0, 3, "1/10", "1/3", 1000))
sizes = st.sampled_from([3, 2, 1, 4, 5])
repeats = st.sampled_from([0, 1, 0, 2])
flat_sides = st.sampled_from([(LEFT, RIGHT), (LEFT,), (LEFT, RIGHT), (RIGHT,)])
two_in_three = st.sampled_from([True, False, True])


@cache  # Hypothesis takes longer to check a new strategy than to draw from it.
@st.composite
def points(draw, values=reals):
    """One to seven data points, often with repeats."""
    size = draw(sizes)
    # Two classes cannot fill a longer list without repeats.
    y = draw(st.lists(values, min_size=size, max_size=size, unique=values not in (classes, signs)))
    return y + [draw(st.sampled_from(y)) for _ in range(draw(repeats))]


@cache
@st.composite
def weights(draw, size):
    """Weights of positive sum, often with zeros among them."""
    w = [draw(one_weight) for _ in range(size)]
    return w if any(w) else [*w[1:], Fraction(1)]


def balanced(loss, theta, sides, y, w):
    """The weights, rescaled so that the risk's slopes on these sides of θ add up to zero.

    With both sides, a kink at θ becomes a sharp minimum. With one, it only just is a minimum.
    """
    slopes = [Fraction(sum(loss.slope(theta, yi, side) for side in sides)) for yi in y]
    pulls = [wi * slope for wi, slope in zip(w, slopes, strict=True)]
    up, down = sum(p for p in pulls if p > 0), -sum(p for p in pulls if p < 0)
    if not (up and down):
        return w
    return [wi * up / down if pull < 0 else wi for wi, pull in zip(w, pulls, strict=True)]


@st.composite
def weighted(draw, loss, values):
    """(y, w), often balanced for this loss at a data point or between two."""
    y = draw(points(values))
    w = draw(weights(len(y)))
    if draw(two_in_three):
        counted = sorted(yi for yi, wi in zip(y, w, strict=True) if wi)
        places = counted[1:-1] + midpoints(counted) or counted
        places = [0] if values is signs else places  # elsewhere a slope may be irrational
        if places := list(filter(loss.theta_domain.holds, places)):
            w = balanced(loss, draw(st.sampled_from(places)), draw(flat_sides), y, w)
    return y, w


@st.composite
def problems(draw, losses, values=reals):
    """(loss, y, w), where w is None for equal weights."""
    loss = draw(losses)
    if draw(two_in_three):
        return loss, *draw(weighted(loss, values))
    return loss, draw(points(values)), None


def samples(loss, values=reals):
    """(y, w), where w is None for equal weights."""
    return problems(st.just(loss), values).map(lambda problem: problem[1:])


@st.composite
def laws(draw, loss, values=reals):
    """(y, p): a finite distribution, whose probabilities add up to 1."""
    y, w = draw(weighted(loss, values))
    return y, [wi / sum(w) for wi in w]


def joint_laws(loss, values=reals):
    """(x, y, p): a finite joint distribution, in which a label may have probability 0."""
    return mixtures(laws(loss, values))


@st.composite
def mixtures(draw, conditional_laws):
    labels = draw(st.sampled_from(["ab", "abc", "a"]))
    rows = [
        (label, yi, share * pi)
        for label, share in zip(labels, draw(weights(len(labels))), strict=True)
        for yi, pi in zip(*draw(conditional_laws), strict=True)
    ]
    x, y, w = zip(*draw(st.permutations(rows)), strict=True)
    return list(x), list(y), [wi / sum(w) for wi in w]


LABELS = ["ant", "bee", "cat", "dog", "eel"]


@st.composite
def label_weights(draw, labels):
    """A probability for each label. Often the greatest is tied, and some are 0."""
    w = draw(weights(len(labels)))
    if draw(two_in_three):
        w[draw(st.integers(0, len(w) - 1))] = max(w)
    return [wi / sum(w) for wi in w]


@st.composite
def label_laws(draw, labels=LABELS):
    """(y, p): a finite distribution, in which a label's probability may be spread over two rows."""
    y = draw(st.permutations(labels))[: draw(sizes)]
    p = draw(label_weights(y))
    if draw(two_in_three):
        y, p = [*y, y[0]], [p[0] / 3, *p[1:], 2 * p[0] / 3]
    return y, p


def predictors(values=reals):
    """Any function of the labels that joint_laws uses."""
    return st.fixed_dictionaries(dict.fromkeys("abc", values))


@st.composite
def vector_samples(draw):
    """(y, w, θ), with each yᵢ and θ in the same ℝᵐ."""
    vectors = st.tuples(*[reals] * draw(st.integers(1, 3)))
    y = draw(points(vectors))
    return y, draw(weights(len(y))), draw(vectors)


def midpoints(y):
    return [(a + b) / 2 for a, b in pairwise(sorted(set(y)))]


def predictions(y):
    """Every data point, a point in every gap, and one beyond each end (positive if y is)."""
    below = min(y) / 2 if min(y) > 0 else min(y) - 1
    return sorted({below, *y, *midpoints(y), max(y) + 1})


def members(interval):
    """The ends of an interval and a point inside it; for a half-line, a point far along it."""
    lo, hi = interval.lo, interval.hi
    if lo == hi:
        return [lo]
    lo, hi = max(lo, -(10**30)), min(hi, 10**30)
    return [lo, hi, (lo + 2 * hi) / Fraction(3)]
