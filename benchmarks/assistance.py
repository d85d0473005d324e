"""What a model adds to the exact engine, on the same labelled solutions, with the worked solution.

MODEL is a server's URL, or one that only pretends: labels, agreeing or answer-only.
"""

from __future__ import annotations

from argparse import ArgumentParser
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from statistics import fmean

from benchmarks.cases import sets
from benchmarks.pretenders import PRETENCES, Pretender
from benchmarks.remembered import Remembered
from benchmarks.tables import table
from correction import Assistant, connect
from correction.evaluation.cases import Case
from correction.evaluation.scoring import marks
from correction.evaluation.trials import METHODS

FIGURES = ("acc_mended", "step", "cleared", "false alarm", "passed wrong", "bad mend")
PATIENCE = 3600


def trial(method: str, case: Case, model: Assistant) -> dict[str, float]:
    output, use = METHODS[method](case.problem, case.steps, model)
    found = marks(case, output)
    if case.is_correct:
        found["false alarm"] = output.is_wrong
    else:
        found["passed wrong"] = not (output.is_wrong or output.is_unsure)
    if output.lines:
        found["bad mend"] = not found.get("acc_mended", not case.is_correct)
    return found | ({"tokens": use.completion_tokens} if use else {})


def row(method: str, trials: Sequence[dict[str, float]]) -> dict[str, str]:
    def mean(name: str, scale: int) -> str:
        values = [each[name] for each in trials if name in each]
        return f"{scale * fmean(values):.1f}" if values else "-"

    return {"method": method, **{x: mean(x, 100) for x in FIGURES}, "tokens": mean("tokens", 1)}


def models(name: str, replies: Path | None) -> Callable[[Case], Assistant]:
    if name in PRETENCES:
        return lambda case: Assistant(Pretender(name, case), sends_worked=True)
    real = connect(name, sends_worked=True, seconds=PATIENCE)
    if real is None:
        raise SystemExit("This needs a model.")
    kept = replace(real, model=Remembered(real.model, replies)) if replies else real
    return lambda _: kept


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("model", metavar="MODEL")
    parser.add_argument("files", metavar="FILE", nargs="*", type=Path)
    parser.add_argument("--sample", type=int)
    parser.add_argument("--replies", type=Path, help="keeps them, so that a run can be repeated")
    parser.add_argument("--at-once", type=int, default=4)
    options = parser.parse_args()
    model_for = models(options.model, options.replies)
    with ThreadPoolExecutor(options.at_once) as pool:
        for name, cases in sets(options.files, options.sample):
            rows = (
                row(
                    method,
                    list(pool.map(trial, [method] * len(cases), cases, map(model_for, cases))),
                )
                for method in ("exact", "search", "one-request")
            )
            table(f"{name}, {len(cases)} solutions, with {options.model}", rows)


if __name__ == "__main__":
    main()
