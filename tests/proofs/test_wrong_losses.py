"""The proofs are about the shipped code: change its mathematics, and they fail."""

import sys
from importlib import import_module
from unittest import mock

import numpy as np
import pytest
import z3  # noqa: F401 (imported here, so that it outlives each fresh import of the proofs)

import reference_impl as ri


@pytest.fixture
def run_afresh(monkeypatch):
    """Run a proof with none of the lemmas that earlier tests have cached."""
    monkeypatch.setattr(ri, "proofs", None, raising=False)
    with mock.patch.dict(sys.modules):
        for name in [name for name in sys.modules if name.startswith("reference_impl.proofs")]:
            del sys.modules[name]

        def run(theorem_id):
            proofs = import_module("reference_impl.proofs.registry").all_proofs()
            return next(proof for proof in proofs if proof.theorem_id == theorem_id).run()

        yield run


def rejected():
    return pytest.raises(Exception, match="asked for a counterexample, Z3 answers sat")


def plus_one(kind):
    shipped = kind.value
    return {"value": lambda self, theta, y: shipped(self, theta, y) + 1}


def doubled(kind):
    value, slope, risk_slope = kind.value, kind.slope, kind._risk_slope
    return {
        "value": lambda *args: 2 * value(*args),
        "slope": lambda *args: 2 * slope(*args),
        "_risk_slope": lambda *args: 2 * risk_slope(*args),
    }


def levels_swapped(kind):
    """τ and 1 − τ change places throughout, so the loss stays convex and consistent."""

    def swapped(method):
        def call(self, *args):
            mirror = object.__new__(kind)
            object.__setattr__(mirror, "tau", 1 - self.tau)
            return method(mirror, *args)

        return call

    return {name: swapped(getattr(kind, name)) for name in ("value", "slope", "_risk_slope")}


def kink_missed(kind):
    shipped = kind.slope
    return {"slope": lambda self, theta, y, side: shipped(self, theta, y, 1)}


def solver_misses_the_kink(kind):
    shipped = kind._risk_slope
    return {"_risk_slope": lambda self, sums, theta, side: shipped(self, sums, theta, 1)}


def branches_swapped(kind):
    """The slope behind the formula √(Σ_{i≤k} yᵢ / Σ_{i>k} 1/yᵢ)."""
    return {"slope": lambda self, theta, y, side: np.where(theta > y, -y / theta**2, 1 / y)}


def divided_by_the_prediction(kind):
    return {"value": lambda self, theta, y: np.abs(theta - y) / theta}


def capped(kind):
    shipped = kind.value
    return {"value": lambda self, theta, y: np.minimum(shipped(self, theta, y), 1000)}


NAMED_THEOREMS = {
    ri.Square: "thm-mean",
    ri.Absolute: "thm-median",
    ri.Tilted: "thm-quantile",
    ri.Fractional: "thm-fractional-middle",
    ri.Percentage: "thm-percentage",
    ri.Expectile: "thm-expectile",
    ri.Huber: "thm-huber",
}
KINKED = (ri.Absolute, ri.Tilted, ri.Fractional, ri.Percentage)
FAULTS = [
    *((kind, fault) for kind in NAMED_THEOREMS for fault in (plus_one, doubled)),
    *((kind, kink_missed) for kind in KINKED),
    (ri.Absolute, solver_misses_the_kink),
    (ri.Tilted, levels_swapped),
    (ri.Expectile, levels_swapped),
    (ri.Fractional, branches_swapped),
    (ri.Percentage, divided_by_the_prediction),
]


@pytest.mark.parametrize(("kind", "fault"), FAULTS, ids=lambda each: each.__name__)
def test_the_named_theorem_rejects(kind, fault, monkeypatch, run_afresh):
    for name, method in fault(kind).items():
        monkeypatch.setattr(kind, name, method)
    with rejected():
        run_afresh(NAMED_THEOREMS[kind])


@pytest.mark.parametrize(
    "theorem_id",
    ["thm-convex-risk", "thm-optimality", "thm-true-median", "thm-conditional-median"],
)
def test_a_loss_that_is_wrong_only_far_away_fails_the_theorems_built_on_it(
    theorem_id, monkeypatch, run_afresh
):
    monkeypatch.setattr(ri.Absolute, "value", capped(ri.Absolute)["value"])
    with rejected():
        run_afresh(theorem_id)


def test_an_unchanged_loss_passes_when_run_afresh(run_afresh):
    assert run_afresh("thm-median")
