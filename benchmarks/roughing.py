"""Rough right solutions up mechanically, as students write. None may become a mistake.

    python -m benchmarks.roughing --count 5000 tests/correction/cases/*.jsonl

Only solutions that are not faulted as they stand are used, so that this measures the roughing.
"""

import argparse
import json
from collections import Counter
from collections.abc import Sequence
from multiprocessing import Pool
from pathlib import Path
from typing import Any

from correction import Basis, Problem, Result, Status, correct
from correction.training.roughing import Steps, roughed_up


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
