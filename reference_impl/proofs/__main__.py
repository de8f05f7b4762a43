"""Run every proof, print a line for each theorem, and exit with 1 if any fails."""

import sys
from argparse import ArgumentParser
from importlib.util import find_spec

from . import NEEDS_Z3


def main() -> int:
    parser = ArgumentParser(prog="python -m reference_impl.proofs", description=__doc__)
    parser.add_argument(
        "--cross-check",
        action="store_true",
        help="also give every obligation to cvc5, and exit with 1 if it refutes one",
    )
    with_cvc5 = parser.parse_args().cross_check
    if find_spec("z3") is None:
        sys.exit(NEEDS_Z3)
    if with_cvc5 and find_spec("cvc5") is None:
        sys.exit('This needs cvc5. In a clone, install the extra: pip install ".[cross-check]"')
    from .report import print_cross_check, print_theorems

    passed = print_theorems()
    if with_cvc5:
        passed &= print_cross_check()
    return int(not passed)


if __name__ == "__main__":
    # A pipe on Windows has no Greek letters.
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    sys.exit(main())
