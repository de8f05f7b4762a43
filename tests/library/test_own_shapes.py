"""Nothing is assumed about the shape of a reader's loss: valleys, jumps, and no minimizer."""

import sys
from decimal import Decimal
from fractions import Fraction

import mpmath
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import special

import reference_impl as ri
from reference_impl._search import limits
from tests.library import own

every_size = pytest.mark.parametrize("copies", [1, 30, 1000])


class Miss(ri.Loss):
    def value(self, theta, y):
        return np.where(theta == y, 0, 1)


class MissWithItsSlope(Miss):
    def slope(self, theta, y, side):
        return 0 * (theta - y)


@every_size
def test_the_bottom_of_a_higher_valley_is_not_optimal(copies):
    y = [1, 1, 100, 100, 100] * copies
    assert ri.certify(own.smape, 1, y).better == 100
    assert "is not optimal" in str(ri.certify(own.smape, 1, y))
    assert ri.certify(own.smape, 100, y).optimal


@every_size
@pytest.mark.parametrize("loss", [Miss(), MissWithItsSlope(), lambda theta, y: theta != y])
def test_a_plateau_is_not_optimal(loss, copies):
    y = [1, 1, 2] * copies
    assert [ri.certify(loss, theta, y).better for theta in (99, 2, 1)] == [1, 1, None]


@every_size
@pytest.mark.parametrize(
    ("loss", "y", "best"),
    [
        (own.smape, [1, 1, 100, 100, 100], "100"),
        (own.smape, [1, 2], "1 ∪ 2"),
        (own.cauchy, [0, 0, 0, 20, 20], "0.0333425"),
        (lambda t, y: own.log_cosh(t, y) + np.maximum(t - 1, 0), [0, 2], "1"),
        (own.tukey, [0, 20, 20], "20"),
        (own.tukey, [0, 1, 20, 21], "0.5 ∪ 20.5"),
        (own.tukey, [0, 0, 1, 20, 20, 21], "0.323424 ∪ 20.3234"),
        (own.tukey, [0, 0, 1, 20, 21, 21], "0.323424 ∪ 20.6766"),
        (own.capped, [1, 1, 1, 1, 100], "1"),
        (own.capped, [0, 0, 7, 7], "0 ∪ 7"),
        (own.capped_square, [0, 1, 9], "0.5"),
        (own.band, [1, 2, 2, 3, 10], "2"),
        (own.band, [0, 0.5, 1], "[0, 1]"),
        (own.penalty, [1, 2, 3], "3"),
        (Miss(), [1, 1, 2, 5, 5], "1 ∪ 5"),
        (lambda t, y: abs(t - y) >= 1, [0], "(-1, 1)"),
        (lambda t, y: (t - y) ** 2 > 2, [0, 1, 9], "[-0.414214, 1.41421]"),
        (lambda t, y: np.minimum(abs(np.log(t / y)), 1), [1, 2, 40, 250], "[1, 2]"),
        (lambda t, y: np.sqrt(abs(t - y)), [1, 2, 4, 25], "2"),
        (lambda t, y: (t - y) ** 2 / (1 + (t - y) ** 2), [3, 3, 90], "3"),
        (
            lambda t, y: own.capped_square(t, y) + (t - y) ** 2 / (9 + (t - y) ** 2),
            [3, 3, 9e3],
            "3",
        ),
        (
            lambda t, y: (t - y) ** 2 - 20 * np.exp(-(((t - 7.3) / 0.01) ** 2)),
            [1, 2, 4, 9],
            "7.29998",
        ),
    ],
)
def test_the_global_minimizers(loss, y, best, copies):
    found = ri.minimizers(loss, y * copies)
    assert f"{found:.6g}" == best
    if copies == 1:
        points = [point for part in found.parts for point in (part.lo, part.midpoint, part.hi)]
        assert all(ri.certify(loss, point, y) for point in points if point in found)


@pytest.mark.parametrize("copies", [1, 4000])
@pytest.mark.parametrize(
    ("loss", "y", "lo", "hi"),
    [
        (lambda t, y: np.exp(t) - y * t, [1e12, 3e12], np.log(2e12), None),
        (lambda t, y: np.exp(t) - y * t, [1e7, 3e7], np.log(2e7), None),
        (lambda t, y: (t * y - 1) ** 2, [1e7, 3e7], 4e-8, None),
        (lambda t, y: y / t + np.log(t), [1e-90, 3e-90], 2e-90, None),
        (own.log_cosh, [1e6, 2e6, 3e6, 7e6], 2.5e6, None),
        (own.log_cosh, [-1, 1], 0, None),
        (lambda t, y: np.logaddexp(t - y, y - t), [1e6, 2e6, 3e6, 7e6], 2.5e6, None),
        (lambda t, y: np.sqrt(1 + (t - y) ** 2), [1e6, 2e6, 3e6, 4e6], 2.5e6, None),
        (lambda t, y: np.sqrt(1 + (t - y) ** 2), [3e6], 3e6, None),
        (lambda t, y: np.maximum(abs(7 * t - y) - 7, 0), [1e6, 1e6 + 5], 999998 / 7, 1000007 / 7),
        (lambda t, y: np.maximum(t / y, y / t), [1, 2, 24], 4, None),
        (lambda t, y: np.where(t > y, (t - y) ** 1.5, (y - t) ** 1.5), [0, 2], 1, None),
    ],
)
def test_accuracy_is_relative_to_theta_at_any_scale(loss, y, lo, hi, copies):
    found = ri.minimizers(loss, y * copies)
    assert [found.lo, found.hi] == pytest.approx([lo, hi or lo], rel=1e-10, abs=0)
    assert ri.certify(loss, found.hi, y)
    assert not ri.certify(loss, found.hi * (1 + 1e-8) + 1e-20, y)


@pytest.mark.parametrize("outlier", [30, 1000, -1e6])
@pytest.mark.parametrize(
    "formula",
    [
        lambda u, f: 1 - 1 / f.cosh(u),
        lambda u, f: 1 - f.cosh(u) ** -2,
        lambda u, f: 1 - 1 / f.exp(u**2),
        lambda u, f: 1 / (1 + f.exp(u + 2)) + 1 / (2 * (f.exp(2 - u) + 1)) * 2,
        lambda u, f: -f.exp(u) / (1 + f.exp(u)) ** 2,
    ],
)
def test_a_loss_that_divides_by_an_exponential_takes_far_outliers(formula, outlier):
    def loss(theta, y):
        return formula(theta - y, np)

    def risk(theta):
        return sum(formula(theta - outcome, mpmath) for outcome in y) / len(y)

    y = [0, 1, 1.5, outlier]
    best = ri.minimizers(loss, y).midpoint
    with mpmath.workdps(40):
        root = mpmath.findroot(lambda theta: mpmath.diff(risk, theta), 0.9)
        assert best == pytest.approx(float(root), rel=1e-10)
        assert ri.risk(loss, best, y) == pytest.approx(float(risk(root)), rel=1e-10)
    assert ri.certify(loss, best, y)


def test_the_gamma_loss_on_the_log_scale_asks_for_the_log_of_the_mean():
    found = ri.minimizers(lambda t, y: y / np.exp(t) + t, [1, 2, 6])
    assert found.midpoint == pytest.approx(np.log(3), rel=1e-12)


@pytest.mark.parametrize("logistic", [special.expit, lambda t: 1 / (1 + np.exp(-t))])
def test_the_logistic_function_is_one_half_at_zero_alone(logistic):
    assert str(ri.minimizers(lambda t, y: abs(logistic(t) - y), [0.2, 0.5, 0.9])) == "0"
    assert ri.risk(lambda t, y: y * (logistic(t) > 0.5), 1e-80, [1]) == 1
    assert ri.risk(lambda t, y: -np.log(logistic(t * y)), 20_000, [-1, 1]) == 10_000


@pytest.mark.parametrize(
    "is_short_of_its_limit",
    [
        lambda t: special.expit(-t) > 0,
        lambda t: 1 / (1 + np.exp(-t)) < 1,
        lambda t: np.tanh(t) != 1,
        lambda t: np.exp(-t) > 0,
    ],
)
def test_a_risk_does_not_jump_where_a_tail_is_lost(is_short_of_its_limit):
    def loss(theta, y):
        return y * is_short_of_its_limit(theta)

    assert ri.risk(loss, 1000, [1]) == 1
    with pytest.raises(OverflowError, match="too small to tell"):
        ri.risk(loss, 20_000, [1])


def test_a_kink_at_a_lost_tail_leaves_the_risk_alone():
    assert ri.risk(lambda t, y: abs(np.tanh(t) - y), 20_000, [0, 1]) == 0.5


@pytest.mark.parametrize("curve", [np.exp, np.cosh, lambda x: 1 + np.exp(x)])
def test_a_curve_over_itself_is_exactly_one(curve):
    for x in range(9):
        assert ri.risk(lambda t, y: abs(curve(y) / curve(t) - 1), x, [x]) == 0
        assert ri.risk(lambda t, y: abs(1 / curve(t) - 1 / curve(y)), x, [x]) == 0


@pytest.mark.parametrize(
    "weight",
    [
        lambda y: np.exp(-y) ** 2,
        lambda y: np.sqrt(np.exp(-y)),
        lambda y: np.minimum(np.exp(-y), 1),
        lambda y: np.logaddexp(0, -y),
        lambda y: (1 - np.tanh(y)) ** 2,
        lambda y: 1 + np.expm1(-y),
    ],
)
def test_a_slope_that_is_too_small_for_many_digits_is_not_a_flat(weight):
    def loss(theta, y):
        return abs(theta - y) * weight(y)

    assert ri.minimizers(loss, [10, 11]) == ri.Interval(10, 10)
    with pytest.raises(ValueError, match="cannot tell"):
        ri.minimizers(loss, [20_000, 20_001])


@pytest.mark.parametrize("link", [np.tanh, special.expit])
@pytest.mark.parametrize("y", [[0, 1], [0, 1, 1]])
def test_a_link_that_rounds_to_its_limit_has_no_kink_there(link, y):
    with pytest.raises(ValueError, match="cannot tell"):
        ri.minimizers(lambda t, y: abs(link(t) - y), y)
    best = ri.minimizers(lambda t, y: abs(link(t) - y), [0, 0.75, 1])
    assert link(best.midpoint) == pytest.approx(0.75, rel=1e-10)


def test_a_prediction_in_other_units_gets_no_allowance_from_the_outcomes():
    assert ri.certify(lambda t, y: (t * y - 1) ** 2, 1e-6, [1e7, 3e7]).better == 4e-8


def test_valleys_that_digits_cannot_separate_are_named_with_their_sample():
    both = r"cannot tell: .* candidates are θ = 0\.0501\d+, 19\.9498\d+"
    with pytest.raises(ValueError, match=f"^at the label 'b', {both}"):
        ri.conditional_minimizers(own.cauchy, [*"aabb"], [0, 1, 0, 20])
    with pytest.raises(ValueError, match=rf"^for entry \[1\] of the result, {both}"):
        ri.minimizers(own.cauchy, [[0, 0], [1, 20]])
    assert not ri.certify(own.cauchy, 10, [0, 20])


def test_a_rational_formula_separates_valleys_far_below_rounding():
    weights = [1, 1, 1, 1, 1, 1 - Fraction(1, 10**25)]
    assert ri.minimizers(own.tukey, [0, 0, 1, 20, 20, 21], weights=weights).hi < 1


def test_long_work_shows_on_a_terminal_and_ends_at_the_limit(monkeypatch, capsys):
    monkeypatch.setattr(limits, "QUIET_SECONDS", 0)
    monkeypatch.setattr(limits, "MOST_IN_ALL", 0)
    monkeypatch.setattr(limits, "MORE_IN_ALL", 1)
    for is_terminal in (False, True):
        monkeypatch.setattr(sys.stderr, "isatty", lambda answer=is_terminal: answer)
        with pytest.raises(ValueError, match=r"limit of work. The candidates are θ = \["):
            ri.minimizers(own.smape, [1, 2, 30, 400])
        shown = capsys.readouterr().err
        assert "Searching" in shown if is_terminal else shown == ""


def test_a_risk_that_keeps_falling_does_not_blame_outcomes_that_differ():
    with pytest.raises(ValueError, match="no minimizer: its risk keeps falling"):
        ri.minimizers(lambda theta, y: np.exp(theta - y), [1, 2])


def test_a_sum_of_negative_parts_can_leave_the_domain():
    def loss(theta, y):
        return (theta - y) ** 2 - np.log(theta + theta * np.exp(-(theta**2)))

    with pytest.raises(ValueError, match=r"theta.*-5"):
        ri.certify(loss, -5, [1, 2])
    assert ri.certify(loss, float(ri.minimizers(loss, [1, 2])), [1, 2])


@pytest.mark.parametrize("loss", [own.capped, own.capped_square, own.band, own.penalty, own.smape])
def test_groups_columns_and_weights_agree_with_single_samples(loss):
    random = np.random.default_rng(0)
    y, weights = random.integers(1, 12, (8, 6)), random.integers(1, 4, (8, 6))
    each = [ri.minimizers(loss, np.repeat(*row)) for row in zip(y, weights, strict=True)]
    groups = ri.conditional_minimizers(loss, np.arange(48) // 6, y.ravel(), weights=weights.ravel())
    assert [f"{one:.10g}" for one in groups.values()] == [f"{one:.10g}" for one in each]
    columns = ri.minimizers(loss, y, weights=weights, axis=1)
    assert [len(parts) for parts in columns.parts] == [len(one.parts) for one in each]
    least = [
        ri.risk(loss, one.parts[0].midpoint, row, weights=w)
        for one, row, w in zip(each, y, weights, strict=True)
    ]
    found = ri.conditional_risk(
        loss, groups, np.arange(48) // 6, y.ravel(), weights=weights.ravel()
    )
    assert found == pytest.approx(np.average(least, weights=weights.sum(axis=1)))


@pytest.mark.parametrize("is_weighted", [False, True])
@pytest.mark.parametrize("loss", [own.capped, own.capped_square, own.band, own.penalty, own.tukey])
def test_on_a_long_sample_no_kink_or_grid_point_is_lower(loss, is_weighted):
    random = np.random.default_rng(1)
    y = np.r_[random.normal(20, 2, 700), random.normal(40, 2, 700)]
    weights = random.random(len(y)) if is_weighted else None
    thetas = np.r_[y, y - 1, y + 1, ri.minimizers(loss, y, weights=weights).parts[0].midpoint]
    risks = np.average(loss(thetas[:, None], y), axis=1, weights=weights)
    assert risks[-1] <= risks.min() * (1 + 1e-14)


@every_size
@pytest.mark.parametrize("loss", [own.cauchy, own.tukey])
def test_one_valley_is_solved_though_the_loss_is_not_convex(loss, copies):
    assert ri.minimizers(loss, [4.5, 5, 5.5] * copies) == ri.Interval(5, 5)


@settings(max_examples=20)
@given(
    st.sampled_from([own.smape, own.tukey]),
    st.lists(st.integers(1, 12), min_size=1, max_size=5),
    st.integers(1, 12),
)
def test_a_fine_grid_agrees_with_the_answer_and_the_verdict(loss, y, theta):
    def risk(theta):
        return loss(np.array(theta, float)[..., None], np.array(y)).mean(axis=-1)

    least = risk(np.linspace(0.5, 13, 2501)).min()
    verdict = ri.certify(loss, theta, y)
    assert risk(theta) <= least + 1e-12 if verdict else risk(verdict.better) < risk(theta)
    assert all(risk(part.midpoint) <= least + 1e-12 for part in ri.minimizers(loss, y).parts)


def test_a_certificate_speaks_of_every_theta():
    assert str(ri.certify(own.capped, 7, [0, 7, 7])).endswith("and no other θ has a lower risk.")


def test_an_infimum_beside_a_jump_is_no_minimizer():
    def loss(theta, y):
        return abs(theta - y) + 6 * (y >= theta)

    with pytest.raises(ValueError, match=r"no minimizer: .* goes to 3 from above, and jumps up"):
        ri.minimizers(loss, [1, 2, 3])
    assert 3 < ri.certify(loss, 3.001, [1, 2, 3]).better < 3.001


@pytest.mark.parametrize("y", [0, 5.3, 1e9 + 0.1])
def test_rounding_does_not_take_an_end_over_a_jump(y):
    def band(theta, y):
        return abs(theta - y) > 0.1

    best = ri.minimizers(band, [y])
    for end, outward in (best.lo, -np.inf), (best.hi, np.inf):
        assert ri.risk(band, [end, np.nextafter(end, outward)], [y]).tolist() == [0, 1]
        assert ri.certify(band, end, [y])
        assert not ri.certify(band, np.nextafter(end, outward), [y])


def test_a_jump_at_an_irrational_theta_is_found_from_its_low_side():
    def loss(theta, y):
        return (theta - y) ** 2 + 9 * (theta**2 < 2)

    best = float(ri.minimizers(loss, [0.5]))
    assert best == pytest.approx(2**0.5, rel=1e-14)
    assert ri.risk(loss, best, [0.5]) < 1
    with pytest.raises(ValueError, match=r"cannot tell: .* hide beside a jump"):
        ri.minimizers(lambda theta, y: loss(theta, y) + 1e-20 * theta, [0])


def sigmoid(x):
    return 1 / (1 + np.exp(-x))


@pytest.mark.parametrize(
    ("loss", "y", "best"),
    [
        (lambda t, y: special.xlogy(y, y / t) - y + t, [0, 1, 2] * 14, "1"),
        (lambda t, y: (y + 2) * np.log(t + 2) - y * np.log(t), range(100), "49.5"),
        (
            lambda t, y: -y * np.log(sigmoid(t)) - (1 - y) * np.log(1 - sigmoid(t)),
            [0] * 200 + [1] * 100,
            "-0.693147",
        ),
        (
            lambda t, y: -np.log(np.exp(-((t - y) ** 2)) + np.exp(-((t - y) ** 2) / 99) / 10),
            [999, 1000, 1001],
            "1000",
        ),
        (lambda t, y: -np.log(1 + t * y), [2, -1], "0.25"),
        (lambda t, y: -np.log(1 + t * y), [2, 2, -1], "0.5"),
        (lambda t, y: abs(t - y) / (t + y), range(1, 101), "56"),
        (own.smape, [0, 0, 0, 1], "1"),
        (lambda t, y: np.where(abs(t) + y == 0, 0, own.smape(t, y)), [0, 0, 0, 1], "0"),
        (lambda t, y: abs(t * t - y), [1, 2, 3, 5], "[-1.73205, -1.41421] ∪ [1.41421, 1.73205]"),
        (lambda t, y: (y > 2 * t) | (2 * y < t), [1, 3, 30], "[1.5, 2]"),
    ],
)
def test_formulas_whose_bounds_are_loose_or_undefined_in_places(loss, y, best):
    assert f"{ri.minimizers(loss, y):.6g}" == best


def test_rounding_neither_empties_an_open_set_nor_closes_it():
    def band(theta, y):
        return abs(theta - y) >= 0.2

    best = ri.minimizers(band, [0.1, 0.5])
    assert ri.risk(band, best.midpoint, [0.1, 0.5]) == 0
    assert Decimal("0.8") not in ri.minimizers(band, [Decimal(1)])


def test_a_pole_among_the_data_is_refused():
    with pytest.raises(ValueError, match="divides by zero"):
        ri.minimizers(lambda theta, y: 1 / (theta - y), [1, 2, 9])
    with pytest.raises(ValueError, match="NaN or infinite"):
        ri.minimizers(lambda theta, y: (theta - y) ** 1.5, [1, 2, 9])


@every_size
@pytest.mark.parametrize(
    ("loss", "y", "end"),
    [
        (lambda theta, y: theta - y, [1, 3], "-inf"),
        (lambda theta, y: np.exp(y - theta), [1, 3], "inf"),
        (lambda theta, y: np.maximum(0, theta - y) + np.exp(theta - y), [1, 2], "-inf"),
        (lambda theta, y: np.log1p(np.exp(-y * theta)), [1, 1], "inf"),
        (lambda theta, y: theta - y * np.log(theta), [0, 0], "0"),
    ],
)
def test_a_risk_that_keeps_falling_has_no_minimizer(loss, y, end, copies):
    with pytest.raises(ValueError, match=f"has no minimizer: .*keeps falling as θ goes to {end}$"):
        ri.minimizers(loss, y * copies)
    verdict = ri.certify(loss, 2, y * copies)
    assert ri.risk(loss, verdict.better, y) < ri.risk(loss, 2, y)


@every_size
@pytest.mark.parametrize("y", [[0, 0, 3], [-1, 0, 4], [0, 0, -3], [-5, 1, 1]])
def test_a_level_point_on_the_way_down_is_passed(y, copies):
    def bregman(theta, y):
        return y**4 - theta**4 - 4 * theta**3 * (y - theta)

    assert float(ri.minimizers(bregman, y * copies)) == pytest.approx(np.mean(y), rel=1e-12)
