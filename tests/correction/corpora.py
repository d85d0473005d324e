"""The solutions under cases/, which a model wrote and labelled, and the result pinned to each.

After a change to the engine, `python -m tests.correction.corpora` writes the pins again. Their
diff shows every solution that the change helped or harmed.
"""

import json
from multiprocessing import Pool
from pathlib import Path

from correction import Problem, correct
from correction.records import budget

PATIENCE = 60
"""Seconds on the last-resort clock, so that a busy machine cannot move a pin."""
FOLDER = Path(__file__).parent / "cases"
NAMES = sorted(path.stem for path in FOLDER.glob("*.jsonl"))


def cases_of(name):
    text = (FOLDER / f"{name}.jsonl").read_text(encoding="utf-8")
    return [json.loads(line) for line in text.splitlines()]


def problem_of(case):
    return Problem(case["problem"], answer=case["answer"], reference=case.get("reference") or ())


def summary(result):
    return f"{result.status} {result.basis or '-'} {result.first_wrong}"


def pins_of(name):
    rows = (FOLDER / f"{name}.pins").read_text(encoding="utf-8").splitlines()
    return dict(row.split(" ", 1) for row in rows)


def pin(name):
    budget.SECONDS = PATIENCE
    rows = (f"{c['id']} {summary(correct(problem_of(c), c['steps']))}\n" for c in cases_of(name))
    (FOLDER / f"{name}.pins").write_text("".join(rows), encoding="utf-8")


if __name__ == "__main__":
    with Pool() as pool:
        pool.map(pin, NAMES, 1)
