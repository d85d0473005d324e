"""Generated solutions: a sound one is never blamed, and a planted mistake is found and mended.

Each generator takes `slip(step, value)`, through which it passes one number of each step, and
works the later steps out from what comes back. So a planted mistake is carried to the end.
"""

import re
from dataclasses import dataclass
from fractions import Fraction

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from correction import Problem, correct
from tests.correction.helpers import seeded

SMALL = st.integers(2, 9)
SIGNED = st.integers(-9, 9).filter(lambda n: abs(n) > 1)


@dataclass(frozen=True)
class Solution:
    problem: str
    steps: list[str]
    answers: set[str]
    """The ways to write the answer as LaTeX, with no spaces."""


def latex(text):
    text = re.sub(r"(\d+)/(\d+)", r"\\frac{\1}{\2}", text)
    return text.replace("*", r"\times").replace("<=", r"\le").replace(">=", r"\ge")


def unicode(text):
    for plain, sign in {"-": "−", "*": "×", "^2": "²", "<=": "≤", ">=": "≥"}.items():
        text = text.replace(plain, sign)
    return text


NOTATIONS = [
    lambda text: text,
    lambda text: re.sub(r" ?([-+*=<>]) ?", r"\1", text),
    unicode,
    lambda text: "$" + latex(text).replace(" or ", "$ or $") + "$",
    lambda text: text if text.startswith("=") else f"So we get {text}.",
]


def plus(n):
    return f"- {-n}" if n < 0 else f"+ {n}"


def linear_equation(draw, slip):
    a, b, x = draw(SMALL), draw(SIGNED), draw(SIGNED)
    total = a * (x + b)
    constant = slip(0, a * b)
    right = slip(1, total - constant)
    root = slip(2, Fraction(right, a))
    steps = [f"{a}x {plus(constant)} = {total}", f"{a}x = {right}", f"x = {root}"]
    return Solution(f"Solve {a}(x {plus(b)}) = {total}", steps, {str(x)})


def inequality(draw, slip):
    a, b, x = draw(SIGNED), draw(SIGNED), draw(SIGNED)
    sign, flipped = draw(st.sampled_from([("<", ">"), (">", "<"), ("<=", ">="), (">=", "<=")]))
    start, last = f"{a}x {plus(b)} {sign}", flipped if a < 0 else sign
    right = slip(1, a * x)
    bound = slip(2, Fraction(right, a))
    steps = [f"{start} {a * x + b}", f"{a}x {sign} {right}", f"x {last} {bound}"]
    return Solution(f"Solve {steps[0]}", steps, {f"x{latex(last)}{x}"})


def quadratic(draw, slip):
    p, q = draw(SIGNED), draw(SIGNED)
    assume(abs(p + q) > 1 and p != q)
    equation = f"x^2 {plus(-p - q)}x {plus(p * q)} = 0"
    factor = slip(1, q)
    root = slip(2, factor)
    steps = [equation, f"(x {plus(-p)})(x {plus(-factor)}) = 0", f"x = {p} or x = {root}"]
    return Solution(f"Solve {equation}", steps, {f"{p},{q}", f"{q},{p}"})


def arithmetic(draw, slip):
    a, b, c, d = (draw(SMALL) for _ in range(4))
    bracket = slip(0, b + c)
    product = slip(1, a * bracket)
    question, value = f"{a} * ({b} + {c}) - {d}", slip(2, product - d)
    steps = [f"{question} = {a} * {bracket} - {d}", f"= {product} - {d}", f"= {value}"]
    return Solution(f"Work out {question}", steps, {str(a * (b + c) - d)})


def expansion(draw, slip):
    p, q = draw(SIGNED), draw(SIGNED)
    assume(abs(p + q) > 1)
    inner = slip(1, p * q)
    middle = slip(2, p + q)
    steps = [
        f"x(x {plus(q)}) {plus(p)}(x {plus(q)})",
        f"= x^2 {plus(q)}x {plus(p)}x {plus(inner)}",
        f"= x^2 {plus(middle)}x {plus(inner)}",
    ]
    return Solution(f"Expand (x {plus(p)})(x {plus(q)})", steps, {f"x^2{p + q:+}x{p * q:+}"})


each_kind = pytest.mark.parametrize(
    "generate", [linear_equation, inequality, quadratic, arithmetic, expansion]
)


@each_kind
@seeded(15)
@given(data=st.data(), notation=st.sampled_from(NOTATIONS))
@pytest.mark.thorough
def test_a_sound_solution_is_never_blamed(generate, data, notation):
    solution = generate(data.draw, lambda _, value: value)
    result = correct(Problem(solution.problem), list(map(notation, solution.steps)))
    assert (result.status, [step.verdict for step in result.steps]) == ("correct", ["right"] * 3)


@pytest.mark.thorough
@each_kind
@seeded(15)
@given(data=st.data(), notation=st.sampled_from(NOTATIONS), at=st.integers(0, 2), by=SIGNED)
def test_a_planted_mistake_is_found_and_mended(generate, data, notation, at, by):
    planted = []

    def slip(step, value):
        if step < at or planted:
            return value
        assume(value + by != 0)
        planted.append(step)
        return value + by

    solution = generate(data.draw, slip)
    (wrong,) = planted
    steps = list(map(notation, solution.steps))
    result = correct(Problem(solution.problem), steps)
    expected = ["right"] * wrong + ["wrong"] + ["carried"] * (2 - wrong)
    assert [step.verdict for step in result.steps] == expected
    assert (result.status, result.first_wrong) == ("corrected", wrong)
    assert result.answer.replace(" ", "") in solution.answers
    assert [line.text for line in result.correction[:wrong]] == steps[:wrong]
