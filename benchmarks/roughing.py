"""Rough right solutions up mechanically, as students write. None may become a mistake.

    python -m benchmarks.roughing --count 5000 tests/correction/cases/*.jsonl

Only solutions that are not faulted as they stand are used, so that this measures the roughing.
"""

import argparse
import json
import random
import re
from collections import Counter
from collections.abc import Callable, Sequence
from multiprocessing import Pool
from pathlib import Path
from typing import Any

from correction import Basis, Problem, Result, Status, correct

Steps = list[str]
Habit = Callable[[Steps, random.Random], Steps]

SPELLINGS = (
    (r" ?(?:×|\\times) ?(?=[\d(])", (" x ", "x", "*", " * ", " · ")),
    ("−", ("-", "–")),
    (r" ?÷ ?(?=[\d.]+(?: |$))", (" / ", "/")),
    (r"²(?![\d⁰¹³⁴-⁹])", ("^2",)),
    (r"\^2(?![\d.])", ("²",)),
    (r"√(?=[\d(])", ("sqrt", "root")),
    ("π", ("pi",)),
    ("≤", ("<=",)),
    ("≥", (">=",)),
    ("±", ("+-", "+/-")),
    ("°", ("", " degrees")),
    (r"(?<=\d) (?=(?:cm|kg|km|m|g|N|J|s)\b)", ("",)),
    (r"(?<=\bcm)(?:²|\^2)", ("2",)),
)
LABELS = ("so ", "then ", "now ", "=> ", "→ ", "∴ ", "next: ", "working: ")
NOTES = ("   (÷2)", "   (×3)", "  ✓", "   (simplify)", "   ①", "   (1)", "   ← use this", "    -3")
JOINTS = ("   ", ", ", " so ", " → ", "; ")


def respell(steps: Steps, chance: random.Random) -> Steps:
    for pattern, others in chance.sample(SPELLINGS, 6):
        other = chance.choice(others)
        steps = [step if "\\" in step else re.sub(pattern, other, step) for step in steps]
    return steps


def drop_spaces(steps: Steps, _: random.Random) -> Steps:
    return [re.sub(r"(?<=\S) ?([=+*/]) ?(?=\S)|(?<=\S) ([-−]) (?=\S)", r"\1\2", s) for s in steps]


def drop_brackets(steps: Steps, _: random.Random) -> Steps:
    """Those that students most often leave out: round an argument, an exponent or a numerator."""
    for pattern in (
        r"(?<=sin|cos|tan)\((\d+|[a-z])\)(?!\^|\w)",
        r"(?<=\^)\((\d[a-z])\)(?!\w)",
        r"(?<== )\(([\w +−-]+)\)(?=/\d+$)",
    ):
        steps = [re.sub(pattern, r"\1", step) for step in steps]
    return steps


def drop_units(steps: Steps, _: random.Random) -> Steps:
    unit = r"(?<=\d) (?:cm|kg|km|m|N|J)(?:/s)?(?:[²³]|\^[23])?$"
    return [
        *(re.sub(unit, "", step) if step.count("=") == 1 else step for step in steps[:-1]),
        steps[-1],
    ]


def join_lines(steps: Steps, chance: random.Random) -> Steps:
    if len(steps) < 2:
        return steps
    n = chance.randrange(len(steps) - 1)
    joint = " " if steps[n + 1].startswith("=") else chance.choice(JOINTS)
    return [*steps[:n], steps[n] + joint + steps[n + 1], *steps[n + 2 :]]


def add_label(steps: Steps, chance: random.Random) -> Steps:
    n = chance.randrange(len(steps))
    label = "" if steps[n].startswith("=") else chance.choice(LABELS)
    return [*steps[:n], label + steps[n], *steps[n + 1 :]]


def add_note(steps: Steps, chance: random.Random) -> Steps:
    n = chance.randrange(max(len(steps) - 1, 1))
    note = chance.choice(NOTES[:-1] if n + 1 == len(steps) else NOTES)
    return [*steps[:n], steps[n] + note, *steps[n + 1 :]]


HABITS: tuple[Habit, ...] = (
    respell, drop_brackets, drop_units, drop_spaces, join_lines, add_label, add_note,
)  # fmt: skip


def roughed_up(steps: Sequence[str], seed: int) -> Steps:
    chance, rough = random.Random(seed), list(steps)
    chosen = chance.sample(HABITS, 3)
    for habit in (habit for habit in HABITS if habit in chosen):
        rough = habit(rough, chance)
    return rough


def result_of(case: dict[str, Any], steps: Sequence[str]) -> Result:
    problem = Problem(case["problem"], answer=case["answer"], reference=case.get("reference") or ())
    return correct(problem, steps)


def is_faulted(result: Result) -> bool:
    return result.status in (Status.FLAGGED, Status.CORRECTED)


def _trials(job: tuple[dict[str, Any], range]) -> list[tuple[str, Steps, Result]]:
    case, seeds = job
    if is_faulted(result_of(case, case["steps"])):
        return []
    versions = (roughed_up(case["steps"], seed) for seed in seeds)
    return [(case["id"], steps, result_of(case, steps)) for steps in versions]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--count", type=int, default=5000, help="at least this many")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    lines = (line for file in options.files for line in file.read_bytes().splitlines())
    cases = [case for case in map(json.loads, lines) if case["is_correct"]]
    each = options.count * 11 // (10 * len(cases)) + 1
    starts = range(options.seed, options.seed + each * len(cases), each)
    jobs = [(case, range(start, start + each)) for case, start in zip(cases, starts, strict=True)]
    with Pool() as pool:
        trials = [trial for batch in pool.map(_trials, jobs, 4) for trial in batch]
    faulted = [trial for trial in trials if is_faulted(trial[2])]
    for name, steps, result in faulted:
        print(name, result.basis, result.first_wrong, " | ".join(steps))
    proved = sum(result.basis is Basis.PROVED for *_, result in faulted)
    statuses = Counter(str(result.status) for *_, result in trials)
    print(
        f"{len(trials)} solutions: {len(faulted)} faulted, {proved} proved wrong. {dict(statuses)}"
    )


if __name__ == "__main__":
    main()
