"""Gives each formula that Z3 has called impossible to a second solver, cvc5."""

import json
import os
import subprocess
import sys
from collections import Counter
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import islice, product
from pathlib import Path
from queue import SimpleQueue
from threading import Timer

import z3

from .core import Term, arithmetic

# Each setting decides formulas that the others cannot.
SETTINGS = [
    {"nl-cov": "false", "rlimit-per": "2000"},
    {"nl-cov": "true", "nl-ext": "none", "decision": "justification"},
    {"nl-cov": "false", "nl-ext-tplanes": "true", "rlimit-per": "100000"},
    {"nl-cov": "true", "nl-ext": "none", "simplification": "none", "nl-cov-var-elim": "false"},
    {"nl-cov": "true", "nl-ext": "light", "simplification": "none"},
]
TIME_LIMITS_S = (0.5, 4.0, 30.0, 240.0)
WORKERS = min(os.cpu_count() or 1, 4)


@dataclass(frozen=True)
class Verdicts:
    confirmed: int
    undecided: int
    refuted: int

    @property
    def all_confirmed(self) -> bool:
        return not self.undecided and not self.refuted

    def __str__(self) -> str:
        total = self.confirmed + self.undecided + self.refuted
        return (
            f"cvc5 confirms {self.confirmed:,} of {total:,} obligations, "
            f"leaves {self.undecided:,} open and refutes {self.refuted:,}."
        )


class SecondSolver:
    """Close it afterwards."""

    def __init__(self, workers: int = WORKERS) -> None:
        self._threads = ThreadPoolExecutor(workers)
        self._idle: SimpleQueue[_Worker] = SimpleQueue()
        for _ in range(workers):
            self._idle.put(_Worker())
        self._answers: Counter[str] = Counter()
        self._seen = 0

    @property
    def verdicts(self) -> Verdicts:
        """On all that it has been asked."""
        return _verdicts(self._answers)

    def check(self, obligations: Iterable[Term]) -> Verdicts:
        answers = Counter(self._threads.map(self._decide, map(_as_smt_lib, obligations)))
        self._answers += answers
        return _verdicts(answers)

    def catch_up(self) -> Verdicts:
        """Check all that Z3 has been believed on since the last call."""
        fresh = [*islice(arithmetic.impossible.values(), self._seen, None)]
        self._seen += len(fresh)
        return self.check(fresh)

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)
        while not self._idle.empty():
            self._idle.get().close()

    def _decide(self, script: str) -> str:
        worker = self._idle.get()
        try:
            attempts = (worker.ask(script, *each) for each in product(TIME_LIMITS_S, SETTINGS))
            return next((answer for answer in attempts if answer in ("sat", "unsat")), "unknown")
        finally:
            self._idle.put(worker)


def _verdicts(answers: Counter[str]) -> Verdicts:
    return Verdicts(answers["unsat"], undecided=answers["unknown"], refuted=answers["sat"])


def _as_smt_lib(formula: Term) -> str:
    solver = z3.Tactic("skip").solver()  # It only prints, and the usual solver is slow to make.
    # Z3 would write an empty conjunction as a bare "and".
    solver.add(z3.substitute(formula, (z3.And([]), z3.BoolVal(True))))
    return f"(set-logic QF_NIRA) {solver.sexpr()} (check-sat)"


class _Worker:
    """cvc5 does not watch the clock while it does algebra, so it runs where it can be killed."""

    def __init__(self) -> None:
        self._start()

    def _start(self) -> None:
        command = [sys.executable, "-P", str(Path(__file__).with_name("cvc5_worker.py"))]
        self._process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="ascii"
        )
        if self._read() != "ready":
            raise RuntimeError("cvc5 did not start")

    def _read(self) -> str:
        assert self._process.stdout
        return self._process.stdout.readline().strip()

    def ask(self, script: str, seconds: float, options: dict[str, str]) -> str:
        """The answer is empty if the time ran out."""
        print(json.dumps([script, options]), file=self._process.stdin, flush=True)
        killer = Timer(seconds, self._kill)
        killer.start()
        answer = self._read()
        killer.cancel()
        killer.join()
        if not answer or self._process.poll() is not None:
            self.close()
            self._start()
        return answer

    def _kill(self) -> None:
        self._process.kill()
        self._process.wait()

    def close(self) -> None:
        with self._process:
            self._process.kill()
