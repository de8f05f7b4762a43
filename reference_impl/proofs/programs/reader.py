"""The meaning of a small part of Python, on real numbers. Whatever lies outside it is refused.

A run becomes equations that it satisfies, and conditions under which it raises no error. In a
loop, each variable becomes a function of the number of passes so far.
"""

import ast
import operator
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from typing import TypeVar

import z3
from z3 import And, If, Implies, Lambda, Not, Or

from ..core import Term, Unproved
from ..core.language import REAL, SUM, exists, mentions, put_function, require
from . import contracts
from .values import (
    INFINITY,
    KEY,
    OWN,
    PLACE,
    Called,
    Dict,
    List,
    Value,
    either,
    for_all,
    pairs,
    unknown,
)
from .values import substituted as at

Kind = TypeVar("Kind")
# How many passes came before this one, and how many the loop starts in all.
PASS, PASSES = z3.Ints(f"{OWN}pass {OWN}passes")
TRUE, FALSE, ZERO = z3.BoolVal(True), z3.BoolVal(False), z3.RealVal(0)
IMPORTS = {
    "from collections import defaultdict",
    "from collections.abc import Callable",
    "from fractions import Fraction",
    "from math import inf, sqrt",
}
RESERVED = {"defaultdict", "inf", "int", "list", "max", "sorted", "sqrt", "sum", "zip"}
OPERATORS: dict[type, Callable[..., Term]] = {
    **{ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul},
    **{ast.Div: operator.truediv, ast.Eq: operator.eq, ast.NotEq: operator.ne},
    **{ast.Lt: operator.lt, ast.LtE: operator.le, ast.Gt: operator.gt, ast.GtE: operator.ge},
}
EMPTY_DICTS = {
    "defaultdict(int)": Dict(FALSE, ZERO),
    "defaultdict(list)": Dict(FALSE, List(z3.IntVal(0), ZERO)),
}
_HINT = ast.Name | ast.Load | ast.BinOp | ast.BitOr
# For an argument that is a function.
ANY_FUNCTION = object()


@dataclass(frozen=True)
class Loop:
    state: dict[str, Value]  # after PASS passes
    start: Term
    step: Term  # from PASS to PASS + 1, under a ∀
    breaks: Term  # whether the pass after PASS others does


class Run:
    """One call of a function in `source`, with the value of each parameter's name."""

    def __init__(self, source: str, name: str, values: dict[str, Value]) -> None:
        function = _functions(source)[name]
        arguments = {each.arg: values[each.arg] for each in function.args.args}
        self.call = f"{name}({', '.join(arguments)})"
        self.equations: list[Term] = []
        self.conditions: list[Term] = []
        self._scope, self._used = dict(arguments), set[str]()
        # Whether the code at hand runs, and whether this pass has met a `break`.
        self._reached, self._broken = TRUE, FALSE
        *body, last = function.body[bool(ast.get_docstring(function)) :]
        self._block(body)
        if not (isinstance(last, ast.Return) and last.value):
            raise _refusal(last)
        self.result = self._value(last.value)

    @property
    def returns(self) -> tuple[str, list[str]]:
        """The result in words, and the names that they give to its terms."""
        match self.result:
            case z3.ArithRef():
                return "r", ["r"]
            case z3.ArithRef(), z3.ArithRef():
                return "(lo, hi)", ["lo", "hi"]
            case Dict(_, ()):
                return "the set S", ["S"]
            case Dict(_, Called((List(), List()))):
                words = (
                    "a dict that has, at each a in S, the best of m outcomes y′ and m′ weights w′"
                )
                return words, ["S", "m", "y′", "m′", "w′"]
        raise Unproved("there are no words for a result of this type")

    def about(self, claim: Term) -> Term:
        """The claim, once those names stand for the result."""
        for _, symbol, term in pairs(unknown(iter(self.returns[1]), self.result), self.result):
            claim = put_function(claim, symbol, term)
        return claim

    def _block(self, body: list[ast.stmt]) -> None:
        for statement in body:
            self._statement(statement)

    def _statement(self, node: ast.stmt) -> None:
        match node:
            case ast.AnnAssign(ast.Name(name), ast.Name(), ast.Call() as empty):
                if ast.unparse(empty) not in EMPTY_DICTS:
                    raise _refusal(node)
                self._assign(name, EMPTY_DICTS[ast.unparse(empty)])
            case ast.Assign([target], numbers):
                for name, number in _unpacked(target, self._value(numbers)).items():
                    require(z3.is_real(number), "only a number may have two names")
                    self._assign(name, number)
            case ast.AugAssign(ast.Name(name), sign, value):
                self._assign(name, self._operation(sign, self._read(name), self._value(value)))
            case ast.AugAssign(ast.Subscript(ast.Name(name), key), sign, value):
                require(name not in _names_in(value), "the new key would be seen too late")
                self._update(name, key, lambda old: self._operation(sign, old, self._value(value)))
            case ast.Expr(
                ast.Call(ast.Attribute(ast.Subscript(ast.Name(name), key), "append"), [value], [])
            ):
                self._update(name, key, lambda old: _appended(old, self._number(value)))
            case ast.If(test, body, []):
                with self._only_if(self._test(test)):
                    self._block(body)
            case ast.For(target, rows, body, []):
                self._loop(target, self._rows(rows), body)
            case ast.Break():
                self._broken = Or(self._broken, self._is_running)
            case _:
                raise _refusal(node)

    def _loop(self, target: ast.expr, rows: List, body: list[ast.stmt]) -> None:
        self._once("a loop")
        before, names = self._scope, (f"{OWN}variable{number}" for number in count())
        # ∞ is an argument of what starts as ∞, so that it stays in sight.
        state = {
            name: unknown(names, value, PASS, *[INFINITY] * _is_infinite(value))
            for name, value in before.items()
            if name in _changed_by(body)
        }
        row = _unpacked(target, at(rows.item, PLACE, PASS + 1))
        require(not row.keys() & before.keys(), "a loop's variable hides another")
        self._scope, is_pass = before | state | row, And(PASS >= 0, PASS < PASSES)
        with self._only_if(is_pass):
            self._block(body)
        start = [_equal(at(state[name], PASS, z3.IntVal(0)), before[name]) for name in state]
        step = [_equal(at(state[name], PASS, PASS + 1), self._scope[name]) for name in state]
        step.append(Implies(PASS + 1 < PASSES, Not(self._broken)))
        self.loop = Loop(
            before | state, And(start), z3.ForAll(PASS, Implies(is_pass, And(step))), self._broken
        )
        ends = Or(rows.length == PASSES, at(self._broken, PASS, PASSES - 1))
        self.equations += [
            PASSES >= 0,
            rows.length >= PASSES,
            self.loop.start,
            self.loop.step,
            ends,
        ]
        self._scope = before | {name: at(value, PASS, PASSES) for name, value in state.items()}
        self._broken = FALSE

    def _assign(self, name: str, value: Value) -> None:
        require(name not in RESERVED, f"{name} is given another meaning")
        if not z3.is_true(self._is_running):
            old = self._read(name)
            require(_is_infinite(old) or not _is_infinite(value), f"{name} becomes infinite")
            value = either(self._is_running, value, old)
        self._scope = self._scope | {name: value}

    def _update(self, name: str, key: ast.expr, change: Callable[[Value], Value]) -> None:
        table, where = _of_type(self._read(name), Dict), self._number(key)
        item = either(where == KEY, change(at(table.item, KEY, where)), table.item)
        self._assign(name, Dict(Or(where == KEY, table.has), item))

    def _value(self, node: ast.expr) -> Value:
        match node:
            case ast.Constant(int(number)) if not isinstance(number, bool):
                return z3.RealVal(number)
            case ast.Name("inf"):
                return INFINITY
            case ast.UnaryOp(ast.USub(), ast.Name("inf")):
                return -INFINITY
            case ast.Name(name):
                return self._read(name)
            case ast.Tuple(parts):
                return tuple(map(self._value, parts))
            case ast.BinOp(left, sign, right):
                return self._operation(sign, self._value(left), self._value(right))
            case ast.Subscript(ast.Name(name), key):
                found = at(_of_type(self._read(name), Dict), KEY, self._number(key))
                self._needs(found.has)  # Or else reading would add the key.
                return found.item
            case ast.Call(ast.Name(name), arguments, []):
                return self._call(name, arguments, node)
            case ast.SetComp(ast.Name(key), [ast.comprehension(ast.Name(each), keys, [test], 0)]):
                with self._each_key(key, each, keys) as has:
                    return Dict(And(has, self._test(test)), ())
            case ast.DictComp(
                ast.Name(key), value, [ast.comprehension(ast.Name(each), keys, [], 0)]
            ):
                with self._each_key(key, each, keys) as has:
                    return Dict(has, self._value(value))
        raise _refusal(node)

    def _call(self, name: str, arguments: list[ast.expr], node: ast.expr) -> Value:
        match name, arguments:
            case "sum", [ast.GeneratorExp(term, [ast.comprehension(target, over, [], 0)])]:
                rows = self._rows(over)
                with self._each(
                    _unpacked(target, rows.item), And(PLACE >= 1, rows.length >= PLACE)
                ):
                    return SUM(Lambda(PLACE, self._number(term)), rows.length)
            case "sum", [ast.Name() as numbers]:
                rows = self._rows(numbers)
                return SUM(Lambda(PLACE, rows.item), rows.length)
            case "max", [one, other]:
                a, b = self._number(one), self._number(other)
                return If(a - b >= 0, a, b)
            case "max", [ast.Call(ast.Attribute(ast.Name(table), "values"), [], [])]:
                found = _of_type(self._read(table), Dict)
                require(z3.is_real(found.item), "the values are not numbers")
                self._needs(exists(KEY, found.has))
                return self._by_contract("max", *contracts.of_max(found))
            case "sqrt", [square]:
                self._needs((number := self._number(square)) >= 0)
                return self._by_contract("sqrt", *contracts.of_sqrt(number))
        if self._scope.get(name) is not ANY_FUNCTION:
            raise _refusal(node)
        return Called(tuple(map(self._value, arguments)))

    def _rows(self, node: ast.expr) -> List:
        match node:
            case ast.Name(name):
                return _of_type(self._read(name), List)
            case ast.Call(ast.Name("zip"), lists, [ast.keyword("strict", ast.Constant(True))]):
                columns = [*map(self._rows, lists)]
                self._needs(And([each.length == columns[0].length for each in columns]))
                return List(columns[0].length, tuple(each.item for each in columns))
            case ast.Call(
                ast.Name("sorted"), [ast.Call(_, [ast.Name(), ast.Name()]) as zipped], []
            ):
                return self._by_contract("sorted", *contracts.of_sorted(self._rows(zipped)))
        raise _refusal(node)

    def _test(self, node: ast.expr) -> Term:
        match node:
            case ast.Compare(left, [sign], [right]):
                return self._operation(sign, self._value(left), self._value(right))
        raise _refusal(node)

    def _operation(self, sign: ast.AST, left: Value, right: Value) -> Term:
        require(type(sign) in OPERATORS, f"the operator {type(sign).__name__} is not understood")
        if isinstance(sign, ast.Div):
            self._needs(_finite(right) != 0)
        return OPERATORS[type(sign)](_finite(left), _finite(right))

    def _number(self, node: ast.expr) -> Term:
        return _finite(self._value(node))

    def _read(self, name: str) -> Value:
        require(name in self._scope, f"{name} may have no value")
        return self._scope[name]

    def _needs(self, condition: Term) -> None:
        self.conditions.append(Implies(self._is_running, condition))

    def _by_contract(self, name: str, result: Kind, promise: Term) -> Kind:
        self._once(name)
        self.equations.append(promise)
        return result

    def _once(self, what: str) -> None:
        """Each of these has unknowns of its own, which can stand for only one use."""
        require(z3.is_true(self._reached) and what not in self._used, f"{what} may run twice")
        self._used.add(what)

    @property
    def _is_running(self) -> Term:
        return self._reached if self._broken is FALSE else And(self._reached, Not(self._broken))

    @contextmanager
    def _only_if(self, condition: Term) -> Iterator[None]:
        outside, self._reached = self._reached, And(self._reached, condition)
        yield
        self._reached = outside

    @contextmanager
    def _each(self, variables: dict[str, Value], condition: Term) -> Iterator[None]:
        require(z3.is_true(self._reached), "a comprehension is nested")
        outside, self._scope = self._scope, self._scope | variables
        with self._only_if(condition):
            yield
        self._scope = outside

    @contextmanager
    def _each_key(self, key: str, each: str, keys: ast.expr) -> Iterator[Term]:
        require(key == each and key not in RESERVED, "the keys must stay as they are")
        has = _of_type(self._value(keys), Dict).has
        with self._each({key: KEY}, has):
            yield has


def _functions(source: str) -> dict[str, ast.FunctionDef]:
    """Nothing else in the module may give a name another meaning."""
    compile(source, "textbook", "exec")
    body = ast.parse(source).body
    definitions = [node for node in body if isinstance(node, ast.FunctionDef)]
    others = [node for node in body if not isinstance(node, ast.FunctionDef)]
    is_text = [isinstance(n, ast.Expr) and isinstance(n.value, ast.Constant) for n in others]
    code = {ast.unparse(node) for node, text in zip(others, is_text, strict=True) if not text}
    require(code == IMPORTS and all(map(_is_plain, definitions)), "the module does something more")
    return {function.name: function for function in definitions}


def _names_in(node: ast.AST) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}


def _is_plain(function: ast.FunctionDef) -> bool:
    """Whether its definition only gives names to it and to its parameters."""
    parameters = function.args.args
    hints = [function.returns, *(each.annotation for each in parameters)]
    bare = ast.arguments([], parameters, None, [], [], None, [])
    return (
        ast.dump(bare) == ast.dump(function.args)
        and not function.decorator_list
        and all(isinstance(node, _HINT) for hint in hints if hint for node in ast.walk(hint))
        and not RESERVED & {function.name, *(each.arg for each in parameters)}
    )


def _changed_by(body: list[ast.stmt]) -> set[str]:
    """All that is assigned, and every dict that is so much as read."""
    nodes = [node for statement in body for node in ast.walk(statement)]
    stored = [n for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
    indexed = [node.value for node in nodes if isinstance(node, ast.Subscript)]
    return {ast.unparse(node) for node in (*stored, *indexed)}


def _unpacked(target: ast.expr, value: Value) -> dict[str, Value]:
    match target:
        case ast.Name(name) if name not in RESERVED:
            return {name: value}
        case ast.Tuple(parts) if isinstance(value, tuple) and len(value) == len(parts):
            found = map(_unpacked, parts, value)
            return {name: each for part in found for name, each in part.items()}
    raise _refusal(target)


def _appended(old: Value, number: Term) -> List:
    length = _of_type(old, List).length + 1
    return List(length, If(length == PLACE, number, old.item))


def _equal(one: Value, other: Value) -> Term:
    return And([for_all(indices, a == b) for indices, a, b in pairs(one, other)])


def _is_infinite(value: Value) -> bool:
    return z3.is_expr(value) and mentions(value, INFINITY)


def _finite(value: Value) -> Term:
    is_number = z3.is_expr(value) and value.sort() == REAL
    require(is_number and not _is_infinite(value), "this may not be a finite number")
    return value


def _of_type(value: Value, kind: type[Kind]) -> Kind:
    if not isinstance(value, kind):
        raise Unproved(f"this is not a {kind.__name__}")
    return value


def _refusal(node: ast.AST) -> Unproved:
    return Unproved(f"the reader of Python does not understand `{ast.unparse(node)}`")
