"""What docs/choosing.md says of scikit-learn holds for the installed version."""

import numpy as np
import pytest
from sklearn import ensemble, linear_model, metrics

import reference_impl as ri
from _plugins.datasets import load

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
