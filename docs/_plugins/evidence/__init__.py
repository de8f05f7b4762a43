"""What stands behind each theorem.

Checking, which writes the record and which the tests repeat:
    __main__.py      the command
    proving.py       runs the proofs, and writes their statements in TeX by tex/
    marked_tests.py  asks pytest, by collector.py, which tests check which theorem

Between the two:
    record.py        what was found, as proofs.lock.yml keeps it
    code.py          which code a proof runs, and whether it has changed

Rendering, which runs no solver:
    labels.py        what may be claimed of a theorem as its page states it now
    panel.py         the line under a theorem, and what it opens to
    claims.py        the table of all theorems
    statements.py    machine statements and assumed facts, as a reader sees them
"""
