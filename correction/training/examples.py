"""The one format that every recipe learns from."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from zlib import crc32

from correction.records.json_file import UnreadableError, read_rows
from correction.records.problem import Problem

HELD_OUT = 10
"""One problem in this many is kept out of the training, to measure on."""


class UnusableError(ValueError):
    """The training cannot be done. The message says why."""


@dataclass(frozen=True)
class Example:
    problem: Problem
    """With its key and worked solution."""
    attempt: tuple[str, ...] = ()
    """A student's wrong solution, of which the worked one is the correction."""
    topic: str = ""

    @property
    def worked(self) -> tuple[str, ...]:
        """As the search's prompt asks for it."""
        return (*self.problem.reference, f"The answer is {self.problem.answer}.")


def read_examples(content: bytes) -> Iterator[Example]:
    return (example_of(place, row) for place, row in read_rows(content))


def example_of(place: str, row: Mapping[str, Any]) -> Example:
    text, key = row.get("problem"), row.get("answer")
    steps, attempt = row.get("reference"), row.get("attempt") or []
    for is_given, need in (
        (isinstance(text, str) and text.strip(), 'some text as its "problem"'),
        (isinstance(key, str | int | float), 'text or a number as its "answer"'),
        (isinstance(steps, list), 'a list of steps as its "reference"'),
        (isinstance(attempt, list), 'a list of steps, if anything, as its "attempt"'),
    ):
        if not is_given:
            raise UnreadableError(f"{place} must have {need}.")
    problem = Problem(str(text), answer=str(key), reference=tuple(map(str, row["reference"])))
    topic = str(row.get("topic") or "").strip().casefold()
    return Example(problem, tuple(map(str, attempt)), topic)


def shares(examples: Sequence[Example], count: int) -> list[list[Example]]:
    """Near-equal shares with no problem in common. No seed changes them, so a model that is
    tuned again on the same file has still not seen what is held out."""
    texts = sorted({_text(each) for each in examples}, key=lambda text: (crc32(text), text))
    share = {text: n % count for n, text in enumerate(texts)}
    return [[each for each in examples if share[_text(each)] == n] for n in range(count)]


def split(examples: Sequence[Example]) -> tuple[list[Example], list[Example]]:
    """Those to train on, and one for each problem that is held out."""
    held_out, *others = shares(examples, HELD_OUT)
    if not all(others):
        raise UnusableError(
            f"Training needs {HELD_OUT} problems whose worked solutions check as right, "
            f"and there are {len(set(map(_text, examples)))}."
        )
    distinct = {_text(each): each for each in held_out}
    return [each for share in others for each in share], list(distinct.values())


def _text(example: Example) -> bytes:
    return "".join(example.problem.text.casefold().split()).encode(errors="replace")
