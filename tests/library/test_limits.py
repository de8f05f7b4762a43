"""Input past a stated limit is refused at once. Each case runs under a cap on memory and time."""

import subprocess
import sys

import pytest

SCRIPT = """
import resource
from decimal import Decimal
from functools import reduce
import numpy as np
import reference_impl as ri
from reference_impl.proofs import prove_loss

resource.setrlimit(resource.RLIMIT_DATA, (2**31, 2**31))
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))

def repeated(step, x, times=30):
    return reduce(lambda x, _: step(x), range(times), x)

def best(loss):
    return ri.minimizers(loss, [1, 2, 9])

for line in open(0):
    try:
        print("answered", eval(line), flush=True)
    except (TypeError, ValueError, OverflowError) as error:
        print(error, flush=True)
"""
CASES = {
    "ri.risk(ri.Square(), np.arange(1e5), np.arange(1e5))": "use `score`",
    "ri.risk(ri.ZeroOne(), np.arange(10**5) % 2, np.arange(10**5) % 3)": "use `score`",
    "ri.median(range(10**10))": "y is a range of more than 100,000,000",
    "ri.median([range(10**30)])": "y is a range of more than",
    "ri.mode(range(10**10))": "y is a range of more than",
    "ri.mean([1], weights=range(10**10))": "weights is a range of more than",
    "ri.conditional_minimizers(ri.Square(), range(10**10), [1])": "x is a range of more than",
    "ri.mean(np.broadcast_to(1, 10**10))": "y is a broadcast view of more than",
    "ri.Huber(Decimal('1e-999999999'))": "delta is 1e-999999999, but the exponent",
    "ri.mean([1, Decimal('1e999999999')])": "y[1] is 1e+999999999, but the exponent",
    "ri.Domain(above=Decimal('1e-999999999'))": "but the exponent",
    "Decimal('1e-999999999') in ri.median([0, 1])": "but the exponent",
    "best(lambda t, y: abs(t - y) * Decimal('1e-999999999'))": "but the exponent",
    "best(lambda t, y: repeated(lambda u: u * u, t - y))": "degree above 1,000",
    "best(lambda t, y: repeated(lambda u: u + 1 / u, t - y))": "degree above 1,000",
    "best(lambda t, y: t - y + repeated(lambda u: u * u, 0 * t + 3))": "more than 30,000 digits",
    "best(lambda t, y: (t - y) ** 10**9)": "degree above 1,000",
    "best(lambda t, y: abs(t - y) ** 1e9)": "degree above 1,000",
    "best(lambda t, y: abs(t - y) ** -10**400)": "degree above 1,000",
    "prove_loss(lambda t, y: sum(abs(t - y - k) for k in range(100)))": "at most",
    "ri.median(range(1, 10**7, 3))": "answered 4999999",
}


@pytest.fixture(scope="module")
def messages():
    command = [sys.executable, "-X", "utf8", "-c", SCRIPT]
    run = subprocess.run(command, input="\n".join(CASES), capture_output=True, encoding="utf-8")
    return dict(zip(CASES, [*run.stdout.splitlines(), *[run.stderr] * len(CASES)], strict=False))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the caps")
@pytest.mark.parametrize(("call", "cause"), CASES.items())
def test_the_limit_is_named(messages, call, cause):
    assert cause in messages[call]
