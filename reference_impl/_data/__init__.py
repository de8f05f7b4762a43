"""What a caller passes: checked, and arranged as many samples in one set of arrays."""
