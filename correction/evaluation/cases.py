"""Labelled solutions, from our JSON Lines or from the ProcessBench and MR-GSM8K files."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from typing import Any

from correction.reading.steps import split_steps
from correction.records.json_file import Row, UnreadableError, read_rows
from correction.records.limits import refusal
from correction.records.problem import Problem

BOXED = re.compile(r"\\boxed\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}")


@dataclass(frozen=True)
class Case:
    problem: Problem
    steps: tuple[str, ...]
    is_correct: bool = False
    blamed: tuple[int, ...] = ()
    """The first wrong step, by each labeller."""
    ideal: tuple[str, ...] = ()
    """The correction that a teacher would write, where it is known."""

    @property
    def sound_steps(self) -> tuple[str, ...]:
        return self.steps[: min(self.blamed, default=0)]


def read_cases(content: bytes) -> list[Case]:
    """A solution that is labelled twice counts once."""
    cases: dict[tuple[str, tuple[str, ...]], Case] = {}
    for place, row in read_rows(content):
        try:
            case = _mr_gsm8k(row) if "model_output_steps" in row else _ours_or_processbench(row)
        except (AttributeError, KeyError, TypeError, ValueError) as error:
            cause = f"has no {error}" if isinstance(error, KeyError) else f"cannot be used: {error}"
            raise UnreadableError(f"{place} {cause}.") from error
        if case:
            first = cases.setdefault((case.problem.text, case.steps), case)
            blamed = tuple(sorted({*first.blamed, *case.blamed}))
            cases[case.problem.text, case.steps] = replace(first, blamed=blamed)
    if not cases:
        raise UnreadableError("The file has no solutions.")
    return list(cases.values())


def with_answers(cases: list[Case], content: bytes) -> list[Case]:
    """ProcessBench has no keys, so they are looked up in the GSM8K or MATH file that it is from."""
    answers = {}
    for _, row in read_rows(content):
        worked = str(row.get("answer") or row.get("solution") or "")
        answer = [worked.rpartition("####")[2], *BOXED.findall(worked)][-1].strip()
        answers[_squeezed(str(row.get("problem") or row.get("question")))] = answer or None
    keys = (case.problem.answer or answers.get(_squeezed(case.problem.text)) for case in cases)
    return [
        replace(c, problem=replace(c.problem, answer=k)) for c, k in zip(cases, keys, strict=True)
    ]


def _squeezed(text: str) -> str:
    return "".join(text.split())


def _ours_or_processbench(row: Row) -> Case:
    first = row["label"] if "label" in row else row.get("first_wrong")
    is_correct = first == -1 if "label" in row else row["is_correct"]
    case = _case(
        row["problem"],
        row.get("answer"),
        row.get("reference") or [],
        row["steps"],
        is_correct,
        first,
    )
    return replace(case, ideal=tuple(row.get("fixed") or ()))


def _mr_gsm8k(row: Row) -> Case | None:
    """Its other rows are programs and reversed questions. It counts steps from 1."""
    if row.get("question_type", "original") != "original":
        return None
    first = str(row["model_output_solution_first_error_step"])
    return _case(
        row["question"],
        row["ground_truth_answer"],
        split_steps(re.sub("<<.*?>>|####.*", "", row["ground_truth_solution"])),
        row["model_output_steps"],
        row["model_output_solution_correctness"].lower() == "correct",
        int(first) - 1 if first.isdigit() else None,
    )


def _case(text: Any, key: Any, reference: Any, steps: Any, is_correct: Any, first: Any) -> Case:
    lists = isinstance(steps, list) and isinstance(reference, list)
    if not (lists and all(isinstance(item, str) for item in (text, *steps, *reference))):
        raise TypeError("the problem must be text, and the steps a list of texts")
    if not isinstance(is_correct, bool) or not isinstance(first, int | None):
        raise TypeError("is_correct must be true or false, and the wrong step a whole number")
    problem = Problem(text, answer=None if key is None else str(key), reference=tuple(reference))
    if message := refusal(problem, steps):
        raise ValueError(message.rstrip("."))
    blamed = (first,) if not is_correct and first is not None and 0 <= first < len(steps) else ()
    return Case(problem, tuple(steps), is_correct, blamed)
