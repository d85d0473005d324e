"""How many requests a class keeps in flight at a model server with a fixed latency."""

from __future__ import annotations

import json
import time
from argparse import ArgumentParser
from dataclasses import replace
from itertools import accumulate, cycle, pairwise
from random import Random
from typing import Any

from benchmarks.cases import story
from benchmarks.stand_in import stand_in
from benchmarks.tables import ratio, table
from correction import connect, correct
from correction.evaluation.cases import Case
from correction.llm.assistant import AT_ONCE
from correction.rows import correct_rows

ENOUGH = 32
PLACES = ("store", "shop", "stall", "depot", "market", "warehouse", "storeroom", "business")


def left_open(count: int) -> list[Case]:
    """As in the app, the model's queue gets only what the exact checks cannot settle."""
    chance = Random(0)
    cases = (story(chance, chance.randint(3, 5)) for _ in range(count))
    return [c for c in cases if correct(replace(c.problem, reference=()), c.steps).is_open]


def run(cases: list[Case], latency: float, at_once: int) -> dict[str, float]:
    """The stand-in answers with the worked solution, which the engine itself is not given.

    As a model would, it words each reply differently, so that every one has to be read.
    """
    worked = {case.problem.text: "\n".join(case.problem.reference) for case in cases}
    places = {problem: cycle(PLACES) for problem in worked}

    def respond(request: dict[str, Any]) -> str:
        time.sleep(latency)
        problem = request["messages"][3]["content"].split("\n")[0]
        return worked[problem].replace("store", next(places[problem]))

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
