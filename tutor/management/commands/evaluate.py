from argparse import ArgumentParser
from pathlib import Path
from random import Random
from typing import Any

from django.core.management import CommandError

from correction import ModelError
from correction.evaluation.cases import Case, read_cases, with_answers
from correction.evaluation.figures import summaries
from correction.evaluation.trials import GIVEN, METHODS, Evaluation
from correction.records.json_file import UnreadableError
from tutor.management.files import FileCommand
from tutor.management.model_option import add_model_argument, assistant_for

PROGRESS_EVERY = 20


class Command(FileCommand):
    help = "Measure the search and its baselines, and print one line of JSON for each method."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("file", metavar="FILE", help="labelled JSON Lines, or a ProcessBench or MR-GSM8K file")
        add_model_argument(parser)
        add("--method", action="append", choices=METHODS, help="can be repeated; all by default")
        add(
            "--given", choices=GIVEN, default="nothing", help="nothing, as in the paper, by default"
        )
        add("--answers", metavar="FILE", help="the GSM8K or MATH file with ProcessBench's keys")
        add("--judge", metavar="URL|hf:NAME", help="a model that also judges which steps remain")
        add("--wrong-only", action="store_true", help="leave out the right solutions")
        add("--sample", metavar="N", type=int, help="this many solutions, the same on every run")
        add("--log", metavar="PATH", type=Path, help="keeps every trial, and resumes from it")

    def handle(self, *args: Any, given: str, log: Path | None, **options: Any) -> None:
        model, judge = assistant_for(options["model"]), assistant_for(options["judge"] or "none")
        methods = list(dict.fromkeys(options["method"] or (METHODS if model else ["exact"])))
        if not model and methods != ["exact"]:
            raise CommandError("Every method but exact needs a model. Give one with --model.")
        cases, evaluation = self._cases(**options), Evaluation(given, model, judge)
        trials = {}
        try:
            for assistant in filter(None, (model, judge)):
                assistant.check()
            for done, trial in enumerate(evaluation.run(methods, cases, log), start=1):
                trials[trial.key] = trial
                if done % PROGRESS_EVERY == 0:
                    self.note(f"{done:,} of {len(methods) * len(cases):,} trials")
        except ModelError as error:
            raise CommandError(error) from error
        except OSError as error:
            raise CommandError(f"{log} cannot be used: {error.strerror}.") from error
        for row in summaries({m: [trials[evaluation.key(m, c)] for c in cases] for m in methods}):
            self.print_row(row)
        if troubles := [trial.trouble for trial in trials.values() if trial.trouble]:
            self.note(f"{len(troubles):,} trials lost the model's help. {troubles[0]}")

    def _cases(
        self, file: str, answers: str | None, wrong_only: bool, sample: int | None, **_: Any
    ) -> list[Case]:
        try:
            with self.open(file) as content:
                cases = read_cases(content.read())
            if answers:
                with self.open(answers) as content:
                    cases = with_answers(cases, content.read())
        except UnreadableError as error:
            raise CommandError(error) from error
        cases = [case for case in cases if not (wrong_only and case.is_correct)]
        if sample is not None:
            cases = Random(0).sample(cases, max(0, min(sample, len(cases))))
        if not cases:
            raise CommandError("That leaves no solutions to measure on.")
        if keyless := sum(not (case.is_correct or case.problem.answer) for case in cases):
            self.note(f"ACC leaves out {keyless:,} wrong solutions with no key. See --answers.")
        return cases
