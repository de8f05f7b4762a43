"""The TeX of a machine statement says what its term says."""

import re
from fractions import Fraction

import pytest
import z3
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from z3 import And, If, Implies, Lambda, Not, Or

import reference_impl as ri
from _plugins.evidence.tex.writer import clauses, write
from reference_impl.proofs.core.analysis import given_input
from reference_impl.proofs.core.language import EXPECTATION, P
from reference_impl.proofs.notation import (
    SAMPLE,
    E,
    Y,
    a,
    b,
    c,
    chance,
    exists,
    has_slope,
    integrable,
    is_best_predictor,
    is_convex,
    is_least,
    minimizes,
    put,
    size,
    surely,
    t,
    theta,
    variance,
    x,
    y,
)
from tests.proofs.model import Model


def plain(term):
    return " ".join(
        re.sub(r"\\(operatorname|text|mathrel|left|right|,)|[{}]", "", write(term).text).split()
    )


@pytest.mark.parametrize(
    ("term", "reading"),
    [
        (minimizes(ri.Square(), theta), r"θ \in argmin_t E[(t - Y)^2]"),
        (
            minimizes(ri.Percentage(), a),
            r"a \in argmin_t > 0 E[\frac\lvert t - Y \rvert\lvert Y \rvert]",
        ),
        (is_best_predictor(ri.Square()), r"f \in argmin_g E[(g(X) - Y)^2]"),
        (put(chance(y < a), {P: SAMPLE}), "share_w(y_i < a)"),
        (E(given_input(variance(y))), r"E[Var(Y \mid X)]"),
        (E((y - E(x)) * (y - E(x))), "E[(Y - E[X])^2]"),
        (integrable(y), r"E[\lvert Y \rvert] < \infty"),
        (surely(Or(y < a, y > b)), "(Y < a or Y > b) a.s."),
        (has_slope(size, theta, -1, c), r"\partial^-_θ \lvert θ \rvert = c"),
        (And(a > 0, a <= 1), r"0 < a \le 1"),
        (1 * a < b * 1, "a < b"),
        (1 + -a == -1 * b, "1 - a = -b"),
        (And(a > 0, a > 1), "a > 0 and a > 1"),
        (Implies(Implies(a > 0, b > 0), c > 0), r"(a > 0 \implies b > 0) \implies c > 0"),
        (put(exists(a, a > b), {b: a}), r"\exists a' \colon a' > a"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_term_reads_as(term, reading):
    assert plain(term) == reading


def test_an_argmin_that_lets_infinite_risks_compete_is_spelled_out():
    assert "argmin" not in plain(is_least(lambda t: E(y * t), lambda t: t > 0, theta))


def test_what_only_resembles_a_definition_is_spelled_out():
    convex = is_convex(size, lambda t: t > 0)
    assert "convex" in plain(convex)
    assert "convex" not in plain(z3.substitute(convex, (z3.RealVal(1), z3.RealVal(2))))


@pytest.mark.parametrize(
    "term", [z3.Int("θ") >= 1, z3.Real("n") > 0, exists(z3.Int("a"), z3.Int("a") > 0)]
)
def test_a_letter_of_the_wrong_sort_is_refused(term):
    with pytest.raises(ValueError, match="the integers are just"):
        clauses(term)


def test_an_outer_outcome_is_not_taken_for_the_inner_one():
    with pytest.raises(ValueError, match="no notation"):
        write(E(EXPECTATION(P, Lambda(t, Y(t) * y))))


numbers = st.recursive(
    st.sampled_from([a, b, c, *map(z3.RealVal, [0, 1, -1, 2, -3, "1/3", "-0.7"])]),
    lambda parts: st.tuples(parts, parts).flatmap(lambda pair: st.sampled_from(operations(*pair))),
    max_leaves=6,
)


def operations(u, v):
    return [
        u + v,
        u - v,
        u * v,
        u * u,
        u / v,
        -u,
        size(u),
        If(u - v >= 0, u, v),
        If(u - v >= 0, v, u),
    ]


def comparisons(u, v):
    return [u <= v, u < v, u == v, u != v, u - v >= 0, Not(u - v >= 0), Not(u > v)]


conditions = st.recursive(
    st.tuples(numbers, numbers).flatmap(lambda pair: st.sampled_from(comparisons(*pair)))
    | st.sampled_from([a < b, b <= c, a > 0, a <= 2]),
    lambda parts: (
        st.builds(And, parts, parts) | st.builds(Or, parts, parts) | st.builds(Not, parts)
    ),
    max_leaves=4,
)

# Python binds its operators as a reader does, so it can stand in for one.
AS_PYTHON = [
    (r"\\lvert", "abs("),
    (r"\\rvert", ")"),
    (r"\\left|\\right|\\text\{([()])\}", r"\1"),
    (r"\\(mathrel\{\\text\{(\w+)\}\}|text\{(not) \})", r" \2\3 "),
    (r"\\t?frac\{", "over{"),
    (r"\}\{", ", "),
    (r"\^", "**"),
    (r"\\,|\\cdot", "*"),
    (" = ", " == "),
    (r"\\le", "<="),
    (r"\\ge", ">="),
    (r"\\ne", "!="),
    (r"\\(min|max)", r"\1"),
    (r"[\d.]+", r"Fraction('\g<0>')"),
    (r"\{", "("),
    (r"\}", ")"),
]


@given(conditions, st.integers(0, 99))
@settings(max_examples=300)
def test_a_reader_who_computes_from_the_tex_gets_the_value_of_the_term(term, seed):
    source, model = write(term).text, Model(seed)
    assume("array" not in source)
    for pattern, replacement in AS_PYTHON:
        source = re.sub(pattern, replacement, source)
    names = {str(name): model.value(name) for name in (a, b, c)}
    names["over"] = lambda top, bottom: assume(bottom != 0) and top / bottom
    assert eval(source.strip(), {"Fraction": Fraction}, names) == model.value(term)
