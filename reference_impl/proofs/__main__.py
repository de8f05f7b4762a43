"""Run every proof, print a line for each theorem, and exit with 1 if any fails."""

import sys
import traceback
from importlib.util import find_spec


def main() -> int:
    if find_spec("z3") is None:
        sys.exit('The proofs need Z3. In a clone, install the extra: pip install ".[proofs]"')
    from .core import Unproved
    from .registry import all_proofs

    failed = False
    for proof in all_proofs():
        try:
            proof.run()
            outcome = proof.extent
        except Unproved as error:
            traceback.print_exc()
            failed, outcome = True, f"FAILED: {error}"
        print(f"{proof.theorem_id:<25} {outcome}", flush=True)
    return int(failed)


if __name__ == "__main__":
    # A pipe on Windows has no Greek letters.
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    sys.exit(main())
