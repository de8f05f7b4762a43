"""Run as a script by cross_check.py: answers each line of JSON, a formula and its options.

It imports nothing of ours, so that a new one starts at once when the last has been killed.
"""

import json
import sys

import cvc5


def answer(script: str, options: dict[str, str]) -> str:
    solver = cvc5.Solver(cvc5.TermManager())
    for name, value in options.items():
        solver.setOption(name, value)
    parser = cvc5.InputParser(solver)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, script, "obligation")
    while not (command := parser.nextCommand()).isNull():
        printed: str = command.invoke(solver, parser.getSymbolManager()).strip()
    return printed if printed in ("sat", "unsat") else "unknown"


if __name__ == "__main__":
    print("ready", flush=True)
    for line in sys.stdin:
        print(answer(*json.loads(line)), flush=True)
