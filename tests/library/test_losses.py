"""Losses as objects, and their bare formulas on each kind of number."""

import copy
import pickle
from fractions import Fraction

import numpy as np
import pytest

import reference_impl as ri
from tests.library.oracle import LOSSES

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
    y = [1, 3, 4, 8]
    for formula in (loss.value, lambda theta, y: loss.slope(theta, y, side)):
        exact = [formula(Fraction(3), Fraction(point)) for point in y]
        assert all(isinstance(value, Fraction | int) for value in exact)
        assert formula(Fraction(3), np.array([Fraction(point) for point in y])).tolist() == exact
        rounded = formula(3.0, np.array(y, dtype=float))
        assert rounded.dtype != object
        assert rounded.tolist() == pytest.approx(exact)
        assert [formula(3.0, float(point)) for point in y] == rounded.tolist()
