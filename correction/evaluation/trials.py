"""Run each method on each case, and keep a log from which a run can go on."""

from __future__ import annotations

import hashlib
import json
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from correction import VERSION, Assistant, ModelUse, Problem, Result, Status, correct
from correction.assisted import assisted, is_open
from correction.assisted.referral import Referral
from correction.brief import check
from correction.evaluation.baselines import Baselines
from correction.evaluation.cases import Case
from correction.evaluation.scoring import Output, marks
from correction.explaining.report import report, stopped
from correction.llm.consultation import Consultation
from correction.records.budget import StoppedError, budget
from correction.search.draft import Review

Method = Callable[[Problem, Sequence[str], Assistant | None], tuple[Output, ModelUse | None]]


def _of(result: Result) -> tuple[Output, ModelUse | None]:
    is_wrong = result.status in (Status.CORRECTED, Status.FLAGGED)
    lines = tuple(line.text for line in result.correction)
    return Output(is_wrong, result.first_wrong, lines, result.status is Status.UNSURE), result.model


def _proposing_alone(problem: Problem, steps: Sequence[str], model: Assistant | None) -> Result:
    """The exact checks and replay, but no repair that the model did not write."""
    try:
        with budget():
            checked = check(problem, steps)
            result = report(Review(checked))
        if not (model and is_open(checked, result)):
            return result
        referral = Referral(problem, checked, (), Review(checked), result, exact_moves=False)
        return assisted(referral, model)
    except StoppedError as error:
        return stopped(steps, error)


def _baseline(way: Callable[[Baselines], Output]) -> Method:
    def method(
        problem: Problem, steps: Sequence[str], model: Assistant | None
    ) -> tuple[Output, ModelUse]:
        assert model
        talk = Consultation(model)
        return way(Baselines(problem, steps, talk)), talk.use(helped=True)

    return method


METHODS: dict[str, Method] = {
    "exact": lambda problem, steps, _: _of(correct(problem, steps)),
    "propose": lambda problem, steps, model: _of(_proposing_alone(problem, steps, model)),
    "search": lambda problem, steps, model: _of(correct(problem, steps, model=model)),
    "one-request": _baseline(Baselines.one_request),
    "direct": _baseline(Baselines.direct),
    "self-refine": _baseline(Baselines.self_refine),
    "self-check": _baseline(Baselines.self_check),
    "best-of-n": _baseline(Baselines.best_of_n),
}
GIVEN: dict[str, Callable[[Problem], Problem]] = {
    "nothing": lambda problem: Problem(problem.text),
    "key": lambda problem: replace(problem, reference=()),
    "worked": lambda problem: problem,
}


@dataclass(frozen=True)
class Trial:
    key: str
    """A hash of the case, the method and the settings."""
    method: str
    problem: str
    steps: Sequence[str]
    first_wrong: int | None
    correction: Sequence[str]
    marks: dict[str, float]
    prompt_tokens: int
    completion_tokens: int
    seconds: float
    trouble: str | None


@dataclass(frozen=True)
class Evaluation:
    given: str
    model: Assistant | None = None
    judge: Assistant | None = None

    def key(self, method: str, case: Case) -> str:
        model = None if method == "exact" else self.model
        settings = model and (
            model.name, model.tokens, model.entropy_gate, bool(model.scorer), model.sends_worked
        )  # fmt: skip
        judge = self.judge and self.judge.name
        parts = (VERSION, method, self.given, settings, judge, asdict(case))
        return hashlib.sha256(json.dumps(parts).encode()).hexdigest()

    def run(
        self, methods: Sequence[str], cases: Sequence[Case], log: Path | None
    ) -> Iterator[Trial]:
        """Every trial, as it ends. Those that are in the log, and had no trouble, are not run."""
        done = _logged(log) if log else {}
        wanted = {self.key(method, case): (method, case) for case in cases for method in methods}
        yield from (done[key] for key in wanted if key in done)
        pool = ThreadPoolExecutor(self.model.at_once if self.model else 1)
        try:
            started = [pool.submit(self._trial, *wanted[key]) for key in wanted if key not in done]
            for trial in (future.result() for future in as_completed(started)):
                if log:
                    with log.open("a", encoding="utf-8") as file:
                        # The line break comes first, to end any line that a kill left unfinished.
                        file.write(f"\n{json.dumps(asdict(trial))}")
                yield trial
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    def _trial(self, method: str, case: Case) -> Trial:
        start = time.thread_time()
        output, use = METHODS[method](GIVEN[self.given](case.problem), case.steps, self.model)
        seconds = time.thread_time() - start + (use.seconds if use else 0)
        judge = Consultation(self.judge) if self.judge else None
        earned = marks(case, output, judge)
        return Trial(
            self.key(method, case), method, case.problem.text, case.steps, output.first_wrong,
            output.lines, earned, use.prompt_tokens if use else 0,
            use.completion_tokens if use else 0, round(seconds, 3),
            (use.trouble if use else None) or (judge.trouble if judge else None),
        )  # fmt: skip


def _logged(log: Path) -> dict[str, Trial]:
    trials = []
    for line in log.read_bytes().splitlines() if log.exists() else ():
        with suppress(ValueError, TypeError):
            trials.append(Trial(**json.loads(line)))
    return {trial.key: trial for trial in trials if not trial.trouble}
