"""Generated problems, easy enough for the smallest models: to try a recipe with no data."""

from __future__ import annotations

from random import Random

from correction.records.problem import Problem
from correction.training.examples import Example

PEOPLE = ("Ana", "Ben", "Chen", "Dara", "Eli", "Femi", "Hana", "Ivan")
GOODS = ("apples", "candles", "cards", "eggs", "marbles", "pencils", "stamps", "tiles")

# The problem, its steps and its answer, where ab is a × b, more is ab + c, and less is ab - c.
MATHEMATICS = (
    (
        "{who} has {a} boxes of {b} {goods} and finds {c} more. How many {goods} has {who} now?",
        "The boxes hold {a} * {b} = {ab} {goods}.", "Now there are {ab} + {c} = {more} {goods}.",
        "{more}",
    ),
    (
        "{who} loses {c} {goods} from {a} bags of {b}. How many {goods} are left?",
        "The bags held {a} * {b} = {ab} {goods}.", "There are {ab} - {c} = {less} {goods} left.",
        "{less}",
    ),
    (
        "{who} keeps {c} of {more} {goods}, and {a} friends share the rest. How many has each?",
        "The friends share {more} - {c} = {ab} {goods}.", "Each has {ab} / {a} = {b} {goods}.",
        "{b}",
    ),
    ("Solve {a}x + {c} = {more}", "{a}x = {more} - {c} = {ab}", "x = {ab} / {a} = {b}", "{b}"),
    ("Solve {a}x - {c} = {less}", "{a}x = {less} + {c} = {ab}", "x = {ab} / {a} = {b}", "{b}"),
)  # fmt: skip
PHYSICS = (
    (
        "A car at {c} m/s accelerates at {a} m/s^2 for {b} s. What is its final speed?",
        "It gains {a} * {b} = {ab} m/s.", "Its final speed is {c} + {ab} = {more} m/s.",
        "{more} m/s",
    ),
    (
        "A force of {more} N pulls a {a} kg box against {c} N of friction. Find its acceleration.",
        "The resultant force is {more} - {c} = {ab} N.",
        "The acceleration is {ab} / {a} = {b} m/s^2.",
        "{b} m/s^2",
    ),
    (
        "A {more} kg cart loses {c} kg of sand. What is its momentum at 2 m/s?",
        "Its mass is {more} - {c} = {ab} kg.", "Its momentum is {ab} * 2 = {twice} kg m/s.",
        "{twice} kg m/s",
    ),
    (
        "A motor takes in {more} J in {a} s and wastes {c} J. What is its useful power?",
        "The useful energy is {more} - {c} = {ab} J.", "The power is {ab} / {a} = {b} W.",
        "{b} W",
    ),
)  # fmt: skip
TOPICS = {"mathematics": MATHEMATICS, "physics": PHYSICS}


def exercises(count: int = 2000) -> list[Example]:
    """Always the same ones, all different."""
    chance, found = Random(0), dict[str, Example]()
    while len(found) < count:
        topic, patterns = chance.choice(list(TOPICS.items()))
        a, b = chance.randint(2, 9), chance.randint(2, 9)
        c = chance.randint(2, min(20, a * b - 1))
        values = {
            "a": a, "b": b, "c": c, "ab": a * b, "more": a * b + c, "less": a * b - c,
            "twice": 2 * a * b, "who": chance.choice(PEOPLE), "goods": chance.choice(GOODS),
        }  # fmt: skip
        text, *steps, answer = (part.format(**values) for part in chance.choice(patterns))
        # With another name or other goods, a held-out problem would only be a copy.
        key = f"{answer} {[word for word in text.split() if word not in (*PEOPLE, *GOODS)]}"
        found[key] = Example(Problem(text, answer=answer, reference=tuple(steps)), topic=topic)
    return list(found.values())
