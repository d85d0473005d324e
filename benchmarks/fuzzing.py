"""Mutate cases and correct them. Nothing may raise, and the last-resort clock must never fire.

python -m benchmarks.fuzzing --minutes 10 tests/correction/cases/*.jsonl
"""

import argparse
import json
import random
import re
import sys
import time
import traceback
from itertools import count
from pathlib import Path
from typing import Any

from correction import Problem, correct, typeset

MARKS = (
    *"()[]{}^_=<>+-*/|,.:;!%°√∫①±≈x0", "  ", " or ", "\\frac", "^-1", "sin", "dx", "dy/dx", "f(x)",
    "99999", "0.0001", "cm2", "ms^-1", "10^400", "ans", "no wait", "\\begin{pmatrix}", "$", "∞",
)  # fmt: skip


def mutated(text: str, donor: str, chance: random.Random) -> str:
    parts = re.findall(r"\\?[A-Za-z]+|\d+|.", text, re.DOTALL) or [""]
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(parts))
        options = ("", chance.choice(MARKS), parts[at] + chance.choice(MARKS), chance.choice(parts))
        parts[at] = chance.choice((*options, donor[chance.randrange(len(donor) + 1) :]))
    return "".join(parts)


def mutant(cases: list[dict[str, Any]], seed: int) -> tuple[Problem, list[str]]:
    chance = random.Random(seed)
    case, other = chance.choice(cases), chance.choice(cases)

    def maybe(text: str, share: float) -> str:
        is_chosen = chance.random() < share
        return mutated(text, chance.choice(other["steps"]), chance) if is_chosen else text

    steps = [maybe(step, 0.35) for step in case["steps"]]
    if chance.random() < 0.3:
        steps.insert(chance.randrange(len(steps)), chance.choice([*steps, *other["steps"]]))
    reference = [maybe(line, 0.1) for line in case.get("reference") or ()]
    key = maybe(case["answer"], 0.15) if case["answer"] and chance.random() < 0.9 else None
    return Problem(maybe(case["problem"], 0.15), answer=key, reference=reference), steps


def trouble_with(problem: Problem, steps: list[str]) -> str | None:
    try:
        for step in steps:
            typeset(step)
        return "The clock fired." if correct(problem, steps).timed_out else None
    except Exception:
        return traceback.format_exc(limit=-3)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    cases = [json.loads(line) for file in options.files for line in file.read_bytes().splitlines()]
    end, failures, slowest = time.monotonic() + 60 * options.minutes, 0, 0.0
    for seed in count(options.seed):
        problem, steps = mutant(cases, seed)
        start = time.process_time()
        if trouble := trouble_with(problem, steps):
            failures += 1
            print(seed, problem, steps, trouble, sep="\n", flush=True)
        slowest = max(slowest, time.process_time() - start)
        if time.monotonic() > end:
            tried = seed + 1 - options.seed
            print(f"{tried} mutants, {failures} failures. The slowest took {slowest:.1f} s.")
            sys.exit(bool(failures))


if __name__ == "__main__":
    main()
