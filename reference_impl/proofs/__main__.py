"""Run the proofs, print a line for each theorem, and exit with 1 if any fails."""

import sys
from argparse import ArgumentParser
from importlib.util import find_spec

from . import NEEDS_Z3


def main() -> int:
    parser = ArgumentParser(prog="python -m reference_impl.proofs", description=__doc__)
    parser.add_argument(
        "theorems", nargs="*", metavar="ID", help="such as thm-median; by default, every theorem"
    )
    parser.add_argument(
        "--cross-check",
        action="store_true",
        help="also give every obligation to cvc5, and exit with 1 unless it confirms them all",
    )
    arguments = parser.parse_args()
    if find_spec("z3") is None:
        sys.exit(NEEDS_Z3)
    if arguments.cross_check and find_spec("cvc5") is None:
        sys.exit('This needs cvc5. In a clone, install the extra: pip install ".[cross-check]"')
    from .registry import proofs_by_theorem
    from .report import print_cross_checked, print_theorems

    known = proofs_by_theorem()
    if unknown := [name for name in arguments.theorems if name not in known]:
        parser.error(
            "\n  ".join([f"no proof has the id {unknown[0]}. The known ones are:", *known])
        )
    chosen = {name: known[name] for name in arguments.theorems or known}
    passed = print_cross_checked(chosen) if arguments.cross_check else print_theorems(chosen)
    return int(not passed)


if __name__ == "__main__":
    # A pipe on Windows has no Greek letters.
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    sys.exit(main())
