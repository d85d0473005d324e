"""Seeded samples of what `benchmarks.roughing` and `benchmarks.fuzzing` run at length."""

import random

import pytest

from benchmarks.fuzzing import mutant, trouble_with
from benchmarks.roughing import is_faulted, result_of, roughed_up
from correction import Problem
from tests.correction.corpora import NAMES, cases_of, pins_of

CASES = [case for name in NAMES for case in cases_of(name)]
PINS = {id_: pinned for name in NAMES for id_, pinned in pins_of(name).items()}
CLEARED = [c for c in CASES if c["is_correct"] and PINS[c["id"]].startswith("correct ")]


@pytest.mark.thorough
def test_right_work_stays_right_when_it_is_roughed_up():
    sample = random.Random(0).sample(CLEARED, 120)
    rough = [roughed_up(case["steps"], seed) for seed, case in enumerate(sample)]
    assert sum(steps != case["steps"] for steps, case in zip(rough, sample, strict=True)) > 100
    faulted = [result for result in map(result_of, sample, rough) if is_faulted(result)]
    assert len(faulted) <= 1
    assert all(result.basis == "likely" for result in faulted)


@pytest.mark.parametrize(
    "steps",
    [["205 ÷ 24.65", "= 8.32 m/s", "= 8.32 m/s"], ["t = 24.55", "v = 205/t", "v = 4 + ∞ + 5 = 8"]],
)
def test_a_repeated_result_or_an_infinite_one_raises_nothing(steps):
    worked = ["205 ÷ 24.55 = 8.35 m/s"]
    problem = Problem("She runs 205 m in 24.55 s. Find her speed.", answer="8.35", reference=worked)
    assert trouble_with(problem, steps) is None


@pytest.mark.parametrize("seed", range(40))
@pytest.mark.thorough
def test_a_mutated_case_neither_raises_nor_runs_out_the_clock(seed):
    assert trouble_with(*mutant(CASES, seed)) is None
