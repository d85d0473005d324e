"""Labelled solutions to measure on: read from a file, or generated from a seed."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random

from correction import Problem
from correction.evaluation.cases import Case, read_cases

SCHOOL = Path(__file__).parents[1] / "tests/correction/cases/school.jsonl"


def sets(files: Iterable[Path], sample: int | None) -> Iterator[tuple[str, list[Case]]]:
    """The named files, or else the generated problems and the school set."""
    chance = Random(0)
    named = {file.stem: read_cases(file.read_bytes()) for file in files} or {
        "algebra": [algebra(chance, chance.randint(5, 9), slips=2) for _ in range(40)],
        "stories": [story(chance, chance.randint(3, 6), slips=2) for _ in range(100)],
        "school": read_cases(SCHOOL.read_bytes()),
    }
    for name, cases in named.items():
        yield name, Random(0).sample(cases, min(sample or len(cases), len(cases)))


def algebra(chance: Random, length: int, slips: int = 1) -> Case:
    """A linear equation, solved by taking a little from both sides at a time, with slips."""
    slope, root = chance.randint(2, 9), chance.randint(2, 40)
    spare = [(0, 0)]  # The x terms and the constants that are still on both sides.
    for step in range(length - 1):
        terms, constant = spare[0]
        taken = chance.randint(2, 9)
        spare.insert(0, (terms + taken, constant) if step % 2 else (terms, constant + taken))

    def equation(terms: int, constant: int, x: int) -> str:
        left = f"{slope + terms}x" + (f" + {constant}" if constant else "")
        return f"{left} = " + (f"{terms}x + " if terms else "") + str(slope * x + constant)

    def solution(wrong: list[int]) -> tuple[str, ...]:
        x, lines = root, []
        for step, (terms, constant) in enumerate(spare[1:]):
            x += step in wrong
            lines.append(equation(terms, constant, x))
        return (*lines, f"x = {x}")

    wrong = _places(chance, length - 1, slips)
    problem = Problem(f"Solve {equation(*spare[0], root)}", answer=f"x = {root}")
    return Case(problem, solution(wrong), blamed=(wrong[0],), ideal=solution([]))


GOODS = ("apples", "bricks", "candles", "lamps", "pencils", "stamps", "tiles")
PEOPLE = ("Ana", "Ben", "Chen", "Dara", "Eli", "Femi", "Gus", "Hana", "Ivan", "Jo")
FAMILIES = ("Adler", "Baker", "Costa", "Diaz", "Evans", "Fox")
EVENTS = {"+": "{} brings {} more {}.", "-": "{} takes away {} {}."}
OPERATIONS = {"+": operator.add, "-": operator.sub}


def story(chance: Random, length: int, slips: int = 1) -> Case:
    """A stock that changes, with a worked solution. A mistake is a miscopy or a wrong sign."""
    goods, start = chance.choice(GOODS), chance.randint(60, 90) * 100
    people = chance.sample([f"{a} {b}" for a in PEOPLE for b in FAMILIES], length)
    amounts = chance.sample(range(13, 120), length)
    signs = chance.choices("+-", k=length)

    def solution(wording: str, wrong: list[int]) -> tuple[tuple[str, ...], int]:
        stock, lines = start, []
        for step, (person, sign, amount) in enumerate(zip(people, signs, amounts, strict=True)):
            if step in wrong and step % 2:
                sign = "+" if sign == "-" else "-"
            elif step in wrong:
                amount += 10
            before, stock = stock, OPERATIONS[sign](stock, amount)
            lines.append(wording.format(person, f"{before} {sign} {amount} = {stock} {goods}"))
        return tuple(lines), stock

    events = (EVENTS[s].format(p, a, goods) for p, s, a in zip(people, signs, amounts, strict=True))
    text = f"A store has {start} {goods}. {' '.join(events)} How many {goods} are left at the end?"
    reference, answer = solution("Once {} has been, the store has {}.", [])
    wording, wrong = "After {} there are {}.", _places(chance, length, slips)
    return Case(
        Problem(text, answer=str(answer), reference=reference),
        solution(wording, wrong)[0],
        blamed=(wrong[0],),
        ideal=solution(wording, [])[0],
    )


def classwork(chance: Random, students: int) -> tuple[list[Problem], list[tuple[str, int, str]]]:
    """Four problems of the school set and six generated, with about half the solutions wrong.

    Each begins with a line of its own, since identical solutions would share one search.
    """
    known: dict[Problem, list[tuple[str, ...]]] = {}
    for case in read_cases(SCHOOL.read_bytes()):
        known.setdefault(case.problem, [tuple(case.problem.reference)]).append(case.steps)
    ways = dict(chance.sample([each for each in known.items() if each[0].reference], 4))
    for case in (make(chance, chance.randint(4, 6)) for make in [algebra, story] * 3):
        ways[case.problem] = [case.ideal, case.steps]
    names = chance.sample([f"{a} {b}" for a in PEOPLE for b in FAMILIES], students)
    return list(ways), [
        (name, number, "\n".join((f"Working by {name}", *chance.choice(solutions))))
        for name in names
        for number, solutions in enumerate(ways.values(), start=1)
    ]


def _places(chance: Random, length: int, most: int) -> list[int]:
    """The first mistake is among the first three steps, so most of the work must be redone."""
    first = chance.randrange(3)
    later = range(first + 1, length)
    return [first, *sorted(chance.sample(later, min(len(later), chance.randrange(most))))]
