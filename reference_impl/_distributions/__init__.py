"""True risks and best constants for SciPy's distributions. SciPy is imported only on call."""

from .risk import true_minimizers, true_risk

__all__ = ["true_minimizers", "true_risk"]
