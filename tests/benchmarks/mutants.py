"""Change `textbook.py` in every small way, and count the changes that its proofs refuse.

Run `python -m tests.benchmarks.mutants`. With `--save`, the site reports this run.
"""

import ast
import inspect
from copy import deepcopy
from fractions import Fraction
from functools import cache
from itertools import product
from unittest import mock

from reference_impl import textbook
from reference_impl.proofs import registry
from reference_impl.proofs.core import Unproved
from reference_impl.proofs.programs import calls
from reference_impl.proofs.proof import ALGORITHM
from tests.benchmarks.timing import report

SOURCE = inspect.getsource(textbook)
PROOFS = {each.argument.__name__: each for each in registry.all_proofs() if each.part == ALGORITHM}
COMPARISONS = [ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq]
OPERATORS = [ast.Add, ast.Sub, ast.Mult, ast.Div]
# A variable for another that is at hand there. These are all the indices too.
SWAPS = {
    "yi": ["wi"],
    "wi": ["yi"],
    "xi": ["yi"],
    "y": ["w"],
    "w": ["y"],
    "lo": ["hi"],
    "hi": ["lo"],
}
SWAPS |= {"label": ["most"], "above": ["below"], "below": ["above"], "max": ["min"]}
SWAPS |= {"outcomes": ["weights"], "weights": ["outcomes"], "sorted": ["list"]}


def replacements(node):
    match node:
        case ast.Compare(left, [sign], right):
            return [
                ast.Compare(left, [new()], right) for new in COMPARISONS if new is not type(sign)
            ]
        case ast.BinOp(left, sign, right) | ast.AugAssign(left, sign, right):
            return [type(node)(left, new(), right) for new in OPERATORS if new is not type(sign)]
        case ast.Constant(int(number)) if not isinstance(number, bool):
            return [ast.Constant(number + 1), ast.Constant(number - 1)]
        case ast.Name("inf"):
            return [ast.Constant(0), ast.UnaryOp(ast.USub(), node)]
        case ast.Name(name, ast.Load()):
            return [ast.Name(other, ast.Load()) for other in SWAPS.get(name, [])]
        case ast.Break():
            return [ast.Continue()]
    return []


class Replacing(ast.NodeTransformer):
    def __init__(self, old, new):
        self.old, self.new = old, new

    def visit(self, node):
        return self.new if node is self.old else self.generic_visit(node)


def mutants(name):
    """The text of the whole module, for each change to this function."""
    module = ast.parse(SOURCE)
    [function] = [node for node in module.body if getattr(node, "name", "") == name]
    for node in ast.walk(ast.Module(function.body, [])):
        for new in replacements(node):
            copied, old, new = deepcopy((module, node, new))
            yield ast.unparse(Replacing(old, new).visit(copied))


def function_in(source, name):
    exec(source, namespace := {})
    return namespace[name]


@cache
def inputs(name):
    """Every sample of up to three points from a few values, and each level or set of inputs."""
    values = [*map(Fraction, (1, 2, 7, "1/2") if name == "fractional_middle" else (1, 2, 7, -3))]
    levels = {"quantile": ("1/2", "1/3", 0, 1), "expectile": ("1/4", "4/5")}.get(name)
    found = []
    for size in 1, 2, 3:
        weights = filter(any, product(map(Fraction, (1, 0, 2)), repeat=size))
        for w, y in product(weights, product(values, repeat=size)):
            if name == "conditional":
                found += [
                    (lambda *lists: ("best of", *lists), x[:size], y, w)
                    for x in ([5, 5, 6], [5, 6, 5])
                ]
            else:
                found += [(y, w, Fraction(tau)) for tau in levels] if levels else [(y, w)]
    return found


def changes_an_answer(source, name):
    mutant, original = function_in(source, name), getattr(textbook, name)
    try:
        return any(mutant(*each) != original(*each) for each in inputs(name))
    except (ArithmeticError, ValueError, NameError, RuntimeError):
        return True


def is_refused(source, name):
    with mock.patch.object(calls, "getsource", return_value=source):
        try:
            PROOFS[name].run()
        except Unproved:
            return True
    return False


def counted(name):
    every = [*mutants(name)]
    wrong = [source for source in every if changes_an_answer(source, name)]
    refused = sum(is_refused(source, name) for source in wrong)
    return {"function": name, "mutants": len(every), "wrong": len(wrong), "refused": refused}


if __name__ == "__main__":
    report("mutants", __doc__, map(counted, PROOFS), peers=["z3-solver"])
