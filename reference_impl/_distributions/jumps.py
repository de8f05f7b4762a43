"""A jump of the loss moves the risk without showing in the expected slope, so it is refused."""

import numpy as np

from .._formulas.terms import Choice, Term
from .._loss import Loss, formula_of
from .cuts import switches, witnesses
from .law import Law
from .pieces import FURTHEST

# So many outcomes of each kind are tried.
TRIALS = 24


def refuse_jumps(loss: Loss, law: Law, theta: float) -> None:
    if (formula := formula_of(loss)) is None:
        return
    # Every other kind of step is continuous.
    steps = [step for step in formula.steps if isinstance(step.operation, Choice)]
    if not (gaps := [step.operands[0] for step in steps if "θ" in step.operands[0].variables]):
        return
    typical, rare = law.outcomes, witnesses(loss, law, theta, np.empty(0))
    rare = rare[abs(rare) < FURTHEST]  # further out, floats blur a steep stretch into a jump
    for y in np.r_[typical[:: 1 + len(typical) // TRIALS], rare[:: 1 + len(rare) // TRIALS]]:
        for at in switches(formula, y):
            if _jumps(formula, gaps, at, y) and loss.theta_domain.holds(at):
                raise ValueError(
                    f"{loss} jumps at θ = {at + 0:g} when y = {y:g}, so its slopes do not lead to "
                    "its minimizers. Compare predictions with `true_risk`"
                )


def _jumps(formula: Term, gaps: list[Term], at: float, y: float) -> bool:
    """Whether a case ends here, and the loss moves more across it than on a long way beside it."""
    near = 2.0**-48 * (abs(at) + abs(y) or 2.0**-100)
    thetas = at + near * np.array([-64, -1, 0, 1, 64])
    if not any(np.ptp(np.sign(gap(thetas[1:4], y))) for gap in gaps):
        return False
    values = formula(thetas, y)
    moves = abs(np.diff(values))
    # Where the loss is 0, its rounding shows only against its size further away.
    size = np.nanmax([0, *abs(formula(at + near * np.array([-(2**40), 0, 2**40]), y))])
    return bool(
        moves[1:3].max() > np.fmax(moves[0], moves[3]) + 1e-12 * min(size, 1 + 1e3 * abs(values[2]))
    )
