"""Bad corrections are planted, and the gate must stop each of them."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.cases import algebra, story
from correction import Change, CorrectedLine, Problem
from correction.brief import check
from correction.mending.gate import Objection, objection_to
from correction.mending.gate.rereading import Reread
from tests.correction.helpers import lines, seeded


def objection(problem, steps, correction, blamed):
    """Line n of the correction stands in for step n, and any further line is added."""
    written = [
        CorrectedLine(text=text, change=Change.ADDED, source=None)
        if n >= len(steps)
        else CorrectedLine(text=text, change=_change(steps, n, text, blamed), source=n)
        for n, text in enumerate(correction)
    ]
    return objection_to(Reread(check(problem, steps).derivation, written, blamed))


def _change(steps, n, text, blamed):
    if text == steps[n]:
        return Change.KEPT
    return Change.FIXED if n == blamed else Change.RECOMPUTED


def with_the_wrong_line_kept(case, _):
    step = case.blamed[0]
    return [*case.ideal[:step], case.steps[step], *case.ideal[step + 1 :]]


def with_a_later_line_left_as_it_was(case, chance):
    step = chance.randrange(case.blamed[0] + 1, len(case.steps))
    return [*case.ideal[:step], case.steps[step], *case.ideal[step + 1 :]]


def with_the_answer_written_in(case, _):
    step = case.blamed[0]
    return [*case.steps[:step], f"{case.steps[step]} ", *case.steps[step + 1 : -1], case.ideal[-1]]


def with_a_slip_of_its_own(case, chance):
    step = chance.randrange(case.blamed[0], len(case.steps))
    slip = re.sub(r"\d+(?=\D*$)", lambda found: str(int(found[0]) + 7), case.ideal[step])
    return [*case.ideal[:step], slip, *case.ideal[step + 1 :]]


def with_no_answer(case, _):
    return case.ideal[:-1]


SPOILERS = (
    with_the_wrong_line_kept,
    with_a_later_line_left_as_it_was,
    with_the_answer_written_in,
    with_a_slip_of_its_own,
    with_no_answer,
)


@seeded(20)
@given(st.sampled_from([algebra, story]), st.randoms(use_true_random=True))
def test_the_ideal_correction_passes_and_every_spoiled_one_is_stopped(generate, chance):
    case = generate(chance, 5)
    assert objection(case.problem, case.steps, case.ideal, case.blamed[0]) is None
    for spoil in SPOILERS:
        assert objection(case.problem, case.steps, spoil(case, chance), case.blamed[0]), spoil


@pytest.mark.parametrize(
    ("problem", "key", "working", "blamed", "correction", "expected"),
    [
        (
            "Find the distance between (-3, 2) and (5, 8).",
            "10",
            "d = √(8² + 6²) | d = 8 + 6 | d = 14",
            1,
            "d = √(8² + 6²) | d = 8 + 2 | d = 10",
            Objection.FORCED,
        ),
        (
            "A 6 ft pole casts a 4 ft shadow. How tall is a tree with an 18 ft shadow?",
            "27",
            "6/4 = 18/h | 6h = 72 | h = 12",
            0,
            "6/4 = h/18 | 6h = 162 | h = 27",
            Objection.FORCED,
        ),
        (
            "A geometric series has first term 24 and ratio -0.5. Find its sum to infinity.",
            "16",
            "a = 24 | r = -0.5 | S = a/(1 - r) = 24/(1 - 0.5) = 48",
            2,
            "a = 24 | r = -0.5 | S = a/(1 + r) = 24/(1 + 0.5) = 16",
            Objection.FALSE,
        ),
        (
            "A 680 Hz siren nears at 25 m/s. Sound goes at 340 m/s. Find the frequency heard.",
            "734.0 Hz",
            "680 × 340/365 = 633 Hz",
            0,
            "680/(340/365) = 730 Hz",
            Objection.FALSE,
        ),
        (
            "Find the first three terms of (2 - 3x)^6.",
            "64 - 576x + 2160x²",
            "64 - 576x - 720x²",
            0,
            "2⁶ + 6(2⁵)(-3x) + 15(2⁴)(-3x)²",
            Objection.FORM,
        ),
        (
            "Solve sin 2x = 0.5 for 0° ≤ x ≤ 360°.",
            "x = 15°, 75°, 195°, 255°",
            "2x = 30, 150 | x = 15, 75",
            1,
            "2x = 30, 150 | x = 15, 75, 195, 255",
            Objection.STALE,
        ),
        (
            "Entry is $12 and a ride is $3.50. How many rides can be had for $50?",
            "10",
            "38/3.5 = 10.86 | rounds to 11 rides",
            1,
            "38/3.5 = 10.86 | rounds to 10 rides",
            Objection.WORDS,
        ),
        (
            "A lift starts 2 m up and rises 7 m. How high is it?",
            "9",
            "h = 2 - 7 = -5 | it cant be negative so 5",
            0,
            "h = 2 + 7 = 9 | it cant be negative so 9",
            Objection.WORDS,
        ),
        (
            "Chris gains 10 seconds a day. How many days does he take to gain 90?",
            "1",
            "90 / 10 = 9 days",
            0,
            "10 / 10 = 1 days",
            Objection.FORCED,
        ),
        (
            "A train goes 975 miles a day. How many days does it take to go 18,000?",
            "18",
            "18000 / 975 = 20 | 20",
            0,
            "18000 / 975 = 18.46 | 18",
            Objection.FROM_NOWHERE,
        ),
        (
            "A crate holds 14 boxes of 6 eggs. How many eggs is that?",
            "84",
            "I add them: 14 + 6 = 20",
            0,
            "I add them: 14 × 6 = 84",
            Objection.WORDS,
        ),
        (
            "Simplify √48 + √27.",
            "7√3",
            "√48 + √27 = √75",
            0,
            "√48 + √27 = 12.12",
            Objection.FORM,
        ),
        (
            "A tram goes 12 m a second for 30 seconds, and then 170 m more. How far does it go?",
            "530",
            "12 + 30 = 42 | 42 + 170 = 212 m",
            1,
            "12 + 30 = 42 | 12 × 30 + 170 = 530 m",
            Objection.STALE,
        ),
        (
            "A ball is at height h = -16t² + 64t + 7. Find its greatest height.",
            "71",
            "t = -64/-32 = 2 | The greatest height is 2.",
            1,
            "t = -64/-32 = 2 | The greatest height is 71.",
            Objection.FROM_NOWHERE,
        ),
        (
            "Work out the obtuse angle B if sin B = 0.5.",
            "150",
            "sin⁻¹(0.5) = 30° | B = 90 + 30 = 120°",
            1,
            "sin⁻¹(0.5) = 30° | B = 150 = 150°",
            Objection.REPEATS,
        ),
    ],
)
def test_a_correction_that_reaches_the_key_can_still_be_unfit(
    problem, key, working, blamed, correction, expected
):
    task = Problem(problem, answer=key)
    assert objection(task, lines(working), lines(correction), blamed) is expected
