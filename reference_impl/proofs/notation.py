"""The words in which the theorems are stated. Like the core, these are trusted."""

from typing import Any, NoReturn

import z3
from z3 import And, ForAll, If, Implies, Lambda

from .._loss import Domain, Loss
from .core import ALL, SUM, Term
from .symbols import Symbol, term_of

# A sample is n points Y[0], Y[1], … with the weights W[0], W[1], …
n, m, d, i, j, k = z3.Ints("n m d i j k")
Y, W = (z3.Array(name, z3.IntSort(), z3.RealSort()) for name in "YW")
y, w = Y[i], W[i]
theta, t, a, b, c, h, tau, delta = z3.Reals("θ t a b c h τ δ")
ONE, HALF = z3.RealVal(1), z3.Q(1, 2)


def total(term: Term) -> Term:
    """The sum of wᵢ · term over the n points."""
    return SUM(Lambda(i, w * term), n)


def every(condition: Term) -> Term:
    return ALL(Lambda(i, condition), n)


def average(term: Term) -> Term:
    return total(term) / total(ONE)


def only(condition: Term, term: Term = ONE) -> Term:
    """The term where the condition holds, and 0 elsewhere."""
    return If(condition, term, 0)


def share(condition: Term) -> Term:
    """The share of the weight, or the probability, of the points that meet the condition."""
    return average(only(condition))


def sorted_at(index: Term, point: Term) -> Term:
    """Y[index] is this point, and the data are in order around it. Sorted data are so anywhere."""
    return every(And(Implies(i <= index, y <= point), Implies(i >= index, y >= point)))


WEIGHTS = And(n >= 0, every(w >= 0))
SAMPLE = And(WEIGHTS, total(ONE) > 0)
DISTRIBUTION = And(SAMPLE, total(ONE) == 1)


class AnyLoss(Loss):
    """A function of θ and y about which nothing is known."""

    def value(self, theta: Any, y: Any) -> Symbol:
        return Symbol(z3.Function("ℓ", *[z3.RealSort()] * 3)(theta.term, y.term))

    def slope(self, theta: Any, y: Any, side: int) -> NoReturn:
        raise TypeError("an arbitrary loss has no slope")


def value(loss: Loss, prediction: Term, outcome: Term = y) -> Term:
    return term_of(loss.value(_symbol(prediction), _symbol(outcome)))


def slope(loss: Loss, prediction: Term, side: int) -> Term:
    return term_of(loss.slope(_symbol(prediction), _symbol(y), side))


def risk(loss: Loss, prediction: Term) -> Term:
    return average(value(loss, prediction))


def within(domain: Domain, number: Term) -> Term:
    holds: Any = domain.holds(_symbol(number))
    return z3.BoolVal(True) if holds is True else term_of(holds)


def allowed(loss: Loss, prediction: Term) -> Term:
    return within(loss.theta_domain, prediction)


def data_allowed(loss: Loss) -> Term:
    condition = within(loss.y_domain, y)
    return condition if z3.is_true(condition) else every(condition)


def no_worse(loss: Loss) -> Term:
    return Implies(allowed(loss, t), risk(loss, theta) <= risk(loss, t))


def minimizes(loss: Loss, prediction: Term) -> Term:
    """No prediction t in the domain has a lower risk."""
    return put(ForAll(t, no_worse(loss)), {theta: prediction})


# Point i carries a label X[i], one of 0, …, m − 1. A predictor gives each label a prediction.
X = z3.Array("X", z3.IntSort(), z3.IntSort())
F, G = (z3.Array(name, z3.IntSort(), z3.RealSort()) for name in "FG")
x = X[i]
JOINT = And(SAMPLE, m >= 0, every(And(x >= 0, x < m)))
AT_LABEL = {W: Lambda(i, only(x == k, w)), theta: F[k]}


def at_label(term: Term) -> Term:
    """The term given X = k: other points weigh nothing, and the prediction θ is F[k]."""
    return put(term, AT_LABEL)


def at_each_label(condition: Term) -> Term:
    return ForAll(k, Implies(at_label(total(ONE) > 0), at_label(condition)))


def is_best_predictor(loss: Loss) -> Term:
    """No predictor G has a lower risk than F."""
    return ForAll(G, risk(loss, F[x]) <= risk(loss, G[x]))


# An outcome with d coordinates has COLUMNS[j][i] as coordinate j of point i.
COLUMNS = z3.Array("columns", z3.IntSort(), Y.sort())
PREDICTORS, RIVALS = (z3.Array(name, z3.IntSort(), F.sort()) for name in ("Fs", "Gs"))
COORDINATE = {Y: COLUMNS[j], F: PREDICTORS[j], G: RIVALS[j]}
IS_COORDINATE = And(j >= 0, j < d)


def over_coordinates(term: Term) -> Term:
    return SUM(Lambda(j, term), d)


def every_coordinate(condition: Term) -> Term:
    return ALL(Lambda(j, condition), d)


def at_coordinate(term: Term) -> Term:
    """The term for coordinate j of the outcomes and of the predictors F and G."""
    return put(term, COORDINATE)


def in_each_coordinate(condition: Term) -> Term:
    return ForAll(j, Implies(IS_COORDINATE, at_coordinate(condition)))


def vector_risk(loss: Loss, predictor: Term) -> Term:
    return average(over_coordinates(at_coordinate(value(loss, predictor[x]))))


def is_best_vector_predictor(loss: Loss) -> Term:
    return ForAll(RIVALS, vector_risk(loss, F) <= vector_risk(loss, G))


def put(term: Term, values: dict[Term, Term]) -> Term:
    return z3.substitute(term, *values.items())


def _symbol(term: Term) -> Any:
    return Symbol(term)
