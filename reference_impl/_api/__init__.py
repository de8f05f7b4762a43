"""The public functions on samples: read the input, call a solver, shape the answer."""
