"""The one format that every recipe learns from."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from zlib import crc32

from correction.problem import Problem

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


def read_examples(lines: Iterable[bytes]) -> Iterator[Example]:
    for number, line in enumerate(lines, start=1):
        row: Any = None
        with suppress(ValueError, RecursionError):
            row = json.loads(line)
        match row:
            case {
                "problem": str(text),
                "answer": str() | int() | float() as key,
                "reference": [*steps],
            }:
                if not isinstance(attempt := row.get("attempt") or [], list):
                    raise UnusableError(f'Line {number} has an "attempt" that is not a list.')
                problem = Problem(text, answer=str(key), reference=tuple(map(str, steps)))
                yield Example(problem, tuple(map(str, attempt)), str(row.get("topic") or ""))
            case _ if line.strip():
                raise UnusableError(
                    f'Line {number} must be a JSON object with a "problem", an "answer", '
                    'and a list of steps as its "reference".'
                )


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
