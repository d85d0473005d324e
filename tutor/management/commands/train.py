import math
from argparse import ArgumentParser
from dataclasses import fields
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from correction import ModelError
from correction.records.json_file import UnreadableError
from correction.training.examples import Example, UnusableError, read_examples
from correction.training.exercises import exercises
from correction.training.settings import Settings
from tutor.management.files import FileCommand

TUNING = [each for each in fields(Settings) if each.metadata]


class Command(FileCommand):
    help = "Tune a language model, or fit the engine's own ranking, and measure it on unseen work."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("what", choices=["reward", "s3c", "score", "refine"])
        add(
            "file",
            metavar="FILE",
            nargs="?",
            help="JSON Lines with problem, answer and reference; generated ones by default",
        )
        add(
            "--model", metavar="NAME", help="the chat model to tune: a folder, or a name on the Hub"
        )
        add(
            "--output",
            metavar="PATH",
            type=Path,
            help="the tuned model's folder; with no model, a file in place of the engine's own",
        )
        add("--seed", type=int, default=0)
        for each in TUNING:
            meaning = f"{each.metadata['help']}; {each.default} by default"
            add(_flag(each.name), type=type(each.default), metavar="N", help=meaning)

    def handle(self, *args: Any, what: str, model: str | None, **options: Any) -> None:
        try:
            if model:
                self._tune(what, model.removeprefix("hf:"), **options)
            elif what == "reward" and options["file"] and not _chosen(options):
                self._fit(options["file"], options["output"], options["seed"])
            else:
                raise CommandError("Give the --model to tune. Only `reward FILE` needs none.")
        except (UnreadableError, UnusableError, ModelError) as error:
            raise CommandError(f"{error} {error.__cause__ or ''}".strip()) from error

    def _tune(
        self, recipe: str, model: str, file: str | None, output: Path | None, **options: Any
    ) -> None:
        if not output or output.is_file() or not output.parent.is_dir():
            raise CommandError("--output must name a new folder, in one that exists.")
        settings = Settings(seed=options["seed"], **_chosen(options))
        examples = self._read(file) if file else exercises()
        try:
            from correction.training.tuning import tune
        except ImportError as error:
            advice = "Install them with scripts/setup --gpu, or with the train extra."
            raise CommandError(f"Tuning needs torch, transformers and peft. {advice}") from error
        try:
            report = tune(recipe, model, examples, output, settings, self.note)
        except OSError as error:
            raise CommandError(f"{output} cannot be written: {error.strerror}.") from error
        except KeyboardInterrupt:
            raise CommandError("Stopped. The same command resumes from the checkpoint.") from None
        self.print_row(report)
        self.note(report["verdict"])

    def _fit(self, file: str, output: Path | None, seed: int) -> None:
        from correction.training.shipped import WEIGHTS, train  # scikit-learn is slow to import.
        from correction.training.shipped.solutions import read_solutions

        output = output or WEIGHTS
        if output.is_dir() or not output.parent.is_dir():
            raise CommandError(f"{output} must name a file in a folder that exists.")
        with self.open(file) as content:
            solutions = list(read_solutions(content.read()))
        self.note(f"Training on {len(solutions):,} solutions.")
        trial = train(solutions, seed)
        shares = {"steps": round(trial.steps, 3), "solutions": round(trial.solutions, 3)}
        sizes = {"trained_on": trial.trained_on, "held_out": trial.held_out}
        self.print_row({"credit": "best-leaf", **shares, **sizes})
        try:
            trial.save(output)
        except OSError as error:
            raise CommandError(f"{output} cannot be written: {error.strerror}.") from error
        self.note(f"Wrote the ranking to {output}.")

    def _read(self, file: str) -> list[Example]:
        with self.open(file) as content:
            return list(read_examples(content.read()))


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def _chosen(options: dict[str, Any]) -> dict[str, Any]:
    chosen = [each for each in TUNING if options[each.name] is not None]
    for each in chosen:
        if not each.metadata["least"] <= options[each.name] < math.inf:
            raise CommandError(f"{_flag(each.name)} must be at least {each.metadata['least']}.")
    return {each.name: options[each.name] for each in chosen}
