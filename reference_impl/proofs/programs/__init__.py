"""Reads a function of `textbook.py` as formulas. Like the core, this is trusted.

values.py     what a variable may hold
contracts.py  what the functions of Python that are used may be taken to do
reader.py     what each statement and expression means
calls.py      what the arguments are
"""
