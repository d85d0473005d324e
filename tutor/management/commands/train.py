from argparse import ArgumentParser
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from correction.training.reward import SHIPPED, UnusableError, read_problems, train
from tutor.management.files import FileCommand


class Command(FileCommand):
    help = "Train the process reward on worked problems, and print its held-out accuracy."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("what", choices=["reward"])
        parser.add_argument(
            "file",
            metavar="FILE",
            help="JSON Lines with problem, answer and reference; - is standard input",
        )
        parser.add_argument(
            "--output",
            metavar="PATH",
            type=Path,
            default=SHIPPED,
            help="by default, the model that the engine uses is replaced",
        )
        parser.add_argument("--seed", type=int, default=0)

    def handle(self, *args: Any, file: str, output: Path, seed: int, **options: Any) -> None:
        if output.is_dir() or not output.parent.is_dir():
            raise CommandError(f"{output} must name a file in a folder that exists.")
        try:
            with self.open(file) as lines:
                problems = list(read_problems(lines))
            self.note(f"Training on {len(problems):,} problems.")
            trials = train(problems, seed)
        except UnusableError as error:
            raise CommandError(error) from error
        for trial in trials:
            shares = {name: round(share, 3) for name, share in asdict(trial.accuracy).items()}
            sizes = {"trained_on": trial.trained_on, "held_out": trial.held_out}
            self.print_row({"credit": trial.credit, **shares, **sizes})
        try:
            trials[0].model.save(output)
        except OSError as error:
            raise CommandError(f"{output} cannot be written: {error.strerror}.") from error
        self.note(f"Wrote the {trials[0].credit} model to {output}.")
