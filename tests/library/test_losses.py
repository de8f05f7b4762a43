"""Losses as objects, and their bare formulas on each kind of number."""

import copy
import pickle
from fractions import Fraction
from functools import partial

import numpy as np
import pytest

import reference_impl as ri
from tests.library.oracle import LOSSES
from tests.theorems.discovery import family_of

every_loss = pytest.mark.parametrize("loss", LOSSES, ids=repr)


@pytest.mark.parametrize(
    "text",
    [
        "Square()",
        "Tilted(tau=0.2)",
        "Tilted(tau=Fraction(1, 1001))",
        "Huber(delta=1.5)",
        f"Huber(delta=Fraction({10**400}, 1))",
    ],
)
def test_a_loss_prints_as_it_is_written(text):
    assert repr(eval(text, vars(ri) | {"Fraction": Fraction})) == text


@every_loss
def test_a_loss_is_a_value(loss):
    assert {loss} == {copy.deepcopy(loss), pickle.loads(pickle.dumps(loss))}
    assert LOSSES.count(loss) == 1


@every_loss
@pytest.mark.parametrize("side", [-1, 1])
def test_the_formulas_agree_on_floats_and_fractions(loss, side):
    family = family_of(type(loss))
    theta = next(filter(family.predictions.holds, [Fraction(3), Fraction(3, 4)]))
    y = list(filter(family.outcomes.holds, [-1, 0, 1, 3, 4, 8]))
    formulas = {
        loss.value: family.is_rational,
        partial(loss.slope, side=side): family.has_rational_slopes,
    }
    for formula, is_rational in formulas.items():
        exact = [formula(theta, Fraction(point)) for point in y]
        assert all(isinstance(value, Fraction | int) == is_rational for value in exact)
        assert formula(theta, np.array([Fraction(point) for point in y])).tolist() == exact
        rounded = formula(float(theta), np.array(y, dtype=float))
        assert rounded.dtype != object
        assert rounded.tolist() == pytest.approx(exact)
        assert [formula(float(theta), float(point)) for point in y] == rounded.tolist()
