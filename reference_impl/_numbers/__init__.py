"""Numbers: read exactly, computed on in floats with error bounds or exactly, rounded once."""
