"""How many requests a class keeps in flight at a model server with a fixed latency."""

from __future__ import annotations

import json
import time
from argparse import ArgumentParser
from dataclasses import replace
from itertools import accumulate, pairwise
from random import Random
from typing import Any

from benchmarks.cases import story
from benchmarks.pretenders import numbered
from benchmarks.stand_in import stand_in
from benchmarks.tables import ratio, table
from correction import connect, correct
from correction.evaluation.cases import Case
from correction.llm.assistant import AT_ONCE
from correction.llm.marking import Opinion, question
from correction.rows import correct_rows

ENOUGH = 32


def left_open(count: int) -> list[Case]:
    """As in the app, the model's queue gets only what the exact checks cannot settle."""
    chance = Random(0)
    cases = (story(chance, chance.randint(3, 5)) for _ in range(count))
    return [c for c in cases if correct(replace(c.problem, reference=()), c.steps).is_open]


def run(cases: list[Case], latency: float, at_once: int) -> dict[str, float]:
    """The stand-in gives the ideal repair, so each solution takes one request."""
    replies = {}
    for case in cases:
        step = case.blamed[0]
        shown = "\n".join(numbered(question("", (), case.steps).content))
        replies[shown] = Opinion(step, "", tuple(case.problem.reference[step:])).as_reply()

    def respond(request: dict[str, Any]) -> str:
        time.sleep(latency)
        return replies.get("\n".join(numbered(request["messages"][-1]["content"])), "")

    rows = [
        {"problem": c.problem.text, "answer": c.problem.answer, "steps": c.steps} for c in cases
    ]
    with stand_in(respond) as server:
        start = time.monotonic()
        model = connect(server.url, at_once=at_once)
        results = list(correct_rows((json.dumps(row).encode() for row in rows), model))
        seconds = time.monotonic() - start
    times, changes = zip(*sorted(server.changes), strict=True)
    spells = list(zip(accumulate(changes), (b - a for a, b in pairwise(times)), strict=False))
    return {
        "referred": sum(bool(result["model"]) for result in results),
        "peak": max(count for count, _ in spells),
        "mean": sum(count * length for count, length in spells) / seconds,
        f"% of time at {ENOUGH} or more": 100 * sum(t for n, t in spells if n >= ENOUGH) / seconds,
        "solutions a minute": 60 * len(cases) / seconds,
    }


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--solutions", type=int, default=300)
    parser.add_argument("--latency", type=float, default=3, help="seconds for each request")
    options = parser.parse_args()
    if not (cases := left_open(options.solutions)):
        parser.error("the exact checks settled every one, so ask for more solutions")
    runs = {1: run(cases[:10], options.latency, 1), AT_ONCE: run(cases, options.latency, AT_ONCE)}
    table(
        f"The {len(cases)} of {options.solutions} solutions that are left open, or 10 in turn",
        (
            {
                "at once": str(at_once),
                **{name: f"{value:.0f}" for name, value in figures.items()},
                "speed": ratio(figures["solutions a minute"], runs[1]["solutions a minute"]),
            }
            for at_once, figures in runs.items()
        ),
    )


if __name__ == "__main__":
    main()
