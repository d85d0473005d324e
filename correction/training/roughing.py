"""Rough a right solution up mechanically, as students write."""

import random
import re
from collections.abc import Callable, Sequence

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
