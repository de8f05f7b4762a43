"""What the parameters of `textbook.py` stand for in a statement."""

from inspect import getsource

from ... import textbook
from ..core.analysis import X
from ..notation import W, Y, i, n, tau
from .reader import ANY_FUNCTION, Run
from .values import List

LISTS = {"x": List(n, X(i)), "y": List(n, Y(i)), "w": List(n, W[i])}


def run_of(name: str) -> Run:
    return Run(getsource(textbook), name, LISTS | {"tau": tau, "best": ANY_FUNCTION})
