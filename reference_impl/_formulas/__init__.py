"""A formula in θ and y, recorded by running it once, and what can be read off the record."""
