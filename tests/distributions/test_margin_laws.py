"""The margin losses under a law on −1 and +1."""

import math

import pytest
from scipy import special, stats

import reference_impl as ri

HINGE, LOGISTIC, EXPONENTIAL = LOSSES = ri.Hinge(), ri.Logistic(), ri.Exponential()


def signs(eta):
    return stats.rv_discrete(values=([-1, 1], [1 - eta, eta]))


@pytest.mark.parametrize("eta", [1e-9, 0.1, 0.75])
def test_the_best_scores_and_their_risks(eta):
    for loss, best, least in [
        (HINGE, math.copysign(1, eta - 0.5), 2 * min(eta, 1 - eta)),
        (LOGISTIC, special.logit(eta), special.entr(eta) - (1 - eta) * math.log1p(-eta)),
        (EXPONENTIAL, special.logit(eta) / 2, 2 * math.sqrt(eta * (1 - eta))),
    ]:
        assert float(ri.true_minimizers(loss, signs(eta))) == pytest.approx(best, rel=1e-10)
        assert ri.true_risk(loss, best, signs(eta)) == pytest.approx(least, rel=1e-10, abs=0)


def test_a_tie():
    found = [ri.true_minimizers(loss, signs(0.5)) for loss in LOSSES]
    assert found == [ri.Interval(-1, 1), 0, 0]


def test_one_class():
    assert ri.true_minimizers(HINGE, signs(1)) == ri.Interval(1, math.inf)
    assert ri.true_minimizers(HINGE, signs(0)) == ri.Interval(-math.inf, -1)
    for loss in LOGISTIC, EXPONENTIAL:
        with pytest.raises(ValueError, match=r"no minimizer: .* goes to inf"):
            ri.true_minimizers(loss, signs(1))


@pytest.mark.parametrize("loss", LOSSES, ids=repr)
def test_a_law_with_other_values_is_refused(loss):
    for law in stats.bernoulli(0.3), stats.randint(-1, 2), stats.uniform(-1, 2):
        with pytest.raises(ValueError, match=r"needs the values −1 and \+1"):
            ri.true_minimizers(loss, law)
