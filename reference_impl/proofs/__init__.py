"""Machine proofs of the theorems. Run them with `python -m reference_impl.proofs`.

core.py          the rules of inference: the only source of facts
symbols.py       runs the shipped NumPy formulas on Z3 terms
notation.py      what a sample, a risk and a minimizer are
shortcuts.py     what the questions in a loss's `minimizers` mean
lemmas.py        facts about sums
convex.py        what follows for any convex loss
piecewise.py     what the median and the quantile share
conditioning.py  from each label to the whole distribution
vectors.py       from each coordinate to the whole vector
losses/          one file a loss, with its named theorem
theorems/        the other theorems
proof.py         ties a proof to its theorem, and runs it
registry.py      finds the proofs
"""
