"""The proofs that each function of `textbook.py` returns the minimizers."""
