"""The second solver answers for itself."""

from contextlib import closing

import z3

from reference_impl.proofs import cross_check as module
from reference_impl.proofs.cross_check import SecondSolver, Verdicts
from reference_impl.proofs.notation import a, b, k, theta

IMPOSSIBLE = [theta * theta < 0, z3.And(z3.And([]), 2 * k == 1), z3.And(b > 0, b * (a / b) != a)]
POSSIBLE = [a * a == 2, b * (a / b) != a]


def cross_check(obligations):
    with closing(SecondSolver(workers=1)) as cvc5:
        return cvc5.check(obligations)


def test_it_confirms_what_is_impossible_and_refutes_what_is_not():
    verdicts = cross_check(IMPOSSIBLE + POSSIBLE)
    assert verdicts == Verdicts(confirmed=3, undecided=0, refuted=2)
    assert str(verdicts) == "cvc5 confirms 3 of 5 obligations, leaves 0 open and refutes 2."


def test_what_it_cannot_decide_in_time_is_left_open_and_the_next_is_still_answered(monkeypatch):
    monkeypatch.setattr(module, "TIME_LIMITS_S", [1.0])
    monkeypatch.setattr(module, "SETTINGS", [{}])
    p, q, r = z3.Ints("p q r")
    fermat = z3.And(p > 0, q > 0, p * p * p + q * q * q == r * r * r)
    assert cross_check([fermat, IMPOSSIBLE[0]]) == Verdicts(confirmed=1, undecided=1, refuted=0)
