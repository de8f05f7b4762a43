"""What the guides say of scikit-learn's names holds for the installed version."""

import numpy as np
import pandas as pd
import pytest
from scipy import special, stats
from sklearn import dummy, ensemble, linear_model, metrics, svm, tree

import reference_impl as ri
from _plugins.tables.datasets import load

Y = load("strikes")["duration"].astype(float)
X = np.zeros((Y.size, 1))
THETA = np.full(Y.size, 30.0)


@pytest.mark.parametrize(
    ("score", "options", "losses"),
    [
        ("mean_squared_error", {}, ri.Square()(THETA, Y)),
        ("mean_absolute_error", {}, ri.Absolute()(THETA, Y)),
        ("mean_pinball_loss", {"alpha": 0.9}, ri.Tilted(0.9)(THETA, Y)),
        ("mean_absolute_percentage_error", {}, ri.Percentage()(THETA, Y)),
        ("mean_poisson_deviance", {}, 2 * ri.Poisson()(THETA, Y)),
        ("mean_gamma_deviance", {}, 2 * ri.Gamma()(THETA, Y)),
        ("mean_squared_log_error", {}, ri.Square()(np.log1p(THETA), np.log1p(Y))),
    ],
)
def test_each_score_is_the_average_of_its_loss(score, options, losses):
    assert getattr(metrics, score)(Y, THETA, **options) == pytest.approx(np.mean(losses))


def test_the_scores_of_probabilities():
    assert metrics.log_loss([1, 0], [0.8, 0.8]) == pytest.approx(ri.risk(ri.LogLoss(), 0.8, [1, 0]))
    assert metrics.brier_score_loss([1, 0], [0.8, 0.8]) == pytest.approx(
        ri.risk(ri.Square(), 0.8, [1, 0])
    )


VOTE = load("anes96")["vote"]
SIGN, NO_INPUT = 2 * VOTE - 1, np.zeros((VOTE.size, 1))


def test_the_scores_of_classes():
    theta = (load("anes96")["selfLR"] - 4.5) / 2
    assert metrics.hinge_loss(SIGN, theta) == pytest.approx(ri.score(ri.Hinge(), theta, SIGN))
    logistic = ri.score(ri.Logistic(), theta, SIGN)
    assert metrics.log_loss(SIGN, special.expit(theta)) == pytest.approx(logistic)
    errors = ri.score(ri.ZeroOne(), np.sign(theta), SIGN)
    assert metrics.zero_one_loss(SIGN, np.sign(theta)) == pytest.approx(errors)


@pytest.mark.parametrize(
    ("model", "loss"),
    [
        (svm.SVC(kernel="linear"), ri.Hinge()),
        (linear_model.LogisticRegression(tol=1e-10), ri.Logistic()),
        (ensemble.GradientBoostingClassifier(loss="exponential"), ri.Exponential()),
    ],
)
def test_each_classifier_fits_its_best_score(model, loss):
    found = model.fit(NO_INPUT, SIGN).decision_function(NO_INPUT)[0]
    assert found == pytest.approx(float(ri.minimizers(loss, SIGN)))


def test_a_tree_measures_least_risks():
    def impurity(criterion):
        model = tree.DecisionTreeClassifier(criterion=criterion).fit(NO_INPUT, VOTE)
        return model.tree_.impurity[0]

    share = ri.mean(VOTE)
    assert impurity("gini") == pytest.approx(2 * ri.risk(ri.Square(), share, VOTE))
    assert impurity("log_loss") * np.log(2) == pytest.approx(ri.risk(ri.LogLoss(), share, VOTE))


def test_the_calls_that_give_a_mode_or_the_log_odds():
    assert set(dummy.DummyClassifier().fit(NO_INPUT, SIGN).predict(NO_INPUT)) == ri.mode(SIGN)
    tied = [5, 5, 2, 1, 1]
    assert set(pd.Series(tied).mode()) == ri.mode(tied)
    assert stats.mode(tied).mode == min(ri.mode(tied))
    log_odds = special.logit(np.mean(SIGN == 1))
    assert float(ri.minimizers(ri.Logistic(), SIGN)) == pytest.approx(log_odds)
    assert float(ri.minimizers(ri.Exponential(), SIGN)) == pytest.approx(log_odds / 2)


def test_mape_is_huge_where_y_is_zero():
    assert metrics.mean_absolute_percentage_error([0], [1]) > 1e15


@pytest.mark.parametrize(
    ("options", "weights", "loss"),
    [
        ({"loss": "squared_error"}, None, ri.Square()),
        ({"loss": "absolute_error"}, None, ri.Absolute()),
        ({"loss": "quantile", "quantile": 0.9}, np.ones(Y.size), ri.Tilted(0.9)),
        ({"loss": "absolute_error"}, 1 / Y, ri.Percentage()),
        ({"loss": "poisson"}, None, ri.Poisson()),
        ({"loss": "gamma"}, None, ri.Gamma()),
    ],
)
def test_each_boosting_loss_fits_its_best_constant(options, weights, loss):
    model = ensemble.HistGradientBoostingRegressor(max_iter=1, **options).fit(X, Y, weights)
    assert model.predict(X)[0] == pytest.approx(ri.minimizers(loss, Y).midpoint)


def test_epsilon_is_delta_in_sgd():
    model = linear_model.SGDRegressor(
        loss="huber", epsilon=30, tol=None, max_iter=2000, random_state=0
    ).fit(X, Y)
    assert model.predict(X)[0] == pytest.approx(ri.minimizers(ri.Huber(30), Y).lo, rel=1e-3)


def test_delta_is_epsilon_times_the_fitted_scale_in_huber_regressor():
    model = linear_model.HuberRegressor().fit(X, Y)
    loss = ri.Huber(model.epsilon * model.scale_)
    assert model.predict(X)[0] == pytest.approx(ri.minimizers(loss, Y).lo, rel=1e-3)


@pytest.mark.parametrize("name", ["QuantileRegressor", "PoissonRegressor", "GammaRegressor"])
def test_the_linear_models_are_penalized_by_default(name):
    assert getattr(linear_model, name)().alpha == 1
