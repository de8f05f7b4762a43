"""Writes a Z3 term in TeX, so that a reader can compare what is proved with what a page states."""
