from collections.abc import Iterator

from z3 import And

from ..conditioning import (
    conditional,
    pointwise,
)
from ..core import Theorem
from ..lemmas import theorem
from ..losses import absolute, tilted
from ..notation import (
    JOINT,
    AnyLoss,
    at_each_label,
    is_best_predictor,
    minimizes,
    tau,
    theta,
)
from ..piecewise import is_quantile
from ..proof import FINITE, proves
from .true_risk import OTHER_LAWS


@proves(
    "thm-pointwise",
    f"{FINITE}, any loss",
    on_paper=f"{OTHER_LAWS}, and predictions confined to a subset of the reals",
)
def best_at_each_label() -> Iterator[Theorem]:
    loss = AnyLoss()
    claim = is_best_predictor(loss) == at_each_label(minimizes(loss, theta))
    yield theorem(JOINT, claim, pointwise())


@proves("thm-conditional-median", FINITE, on_paper=f"{OTHER_LAWS}, and that a minimizer exists")
def conditional_median() -> Iterator[Theorem]:
    loss, is_median = absolute.LOSS.loss, absolute.is_median(theta)
    claim = is_best_predictor(loss) == at_each_label(is_median)
    yield theorem(JOINT, claim, conditional(loss, JOINT, is_median, absolute.only_medians()))


@proves("thm-conditional-quantile", FINITE, on_paper=f"{OTHER_LAWS}, and that a minimizer exists")
def conditional_quantile() -> Iterator[Theorem]:
    loss, given = tilted.LOSS.loss, And(JOINT, tilted.LOSS.parameters)
    condition = is_quantile(theta, tau)
    claim = is_best_predictor(loss) == at_each_label(condition)
    yield theorem(given, claim, conditional(loss, given, condition, tilted.only_quantiles()))
