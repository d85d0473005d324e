"""How long a large upload takes to preview and import, how long that holds up other teachers,
and how long a zip bomb takes to refuse."""

from __future__ import annotations

import csv
import io
import re
import sqlite3
import time
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from random import Random
from threading import Event, Thread
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook

from benchmarks.cases import story
from benchmarks.scratch import scratch_app
from benchmarks.tables import ratio, table

PROBLEMS = 10


def uploads(students: int) -> Iterator[tuple[str, bytes]]:
    """The same solutions, as each kind of file."""
    chance = Random(0)
    names = [f"Pupil {''.join(chance.choices('abcdefghijklmnop', k=8))}" for _ in range(students)]
    work = {n: ["\n".join(story(chance, 4).steps) for _ in range(PROBLEMS)] for n in names}
    rows = [(name, n, text) for name in names for n, text in enumerate(work[name], start=1)]
    csv.writer(text := io.StringIO()).writerows([("Student", "Problem", "Solution"), *rows])
    yield "a row each.csv", text.getvalue().encode()

    book = Workbook()
    book.worksheets[0].append(["Name", *(f"Q{n + 1}" for n in range(PROBLEMS))])
    for name in names:
        book.worksheets[0].append([name, *work[name]])
    book.save(file := io.BytesIO())
    yield "a column each.xlsx", file.getvalue()

    with ZipFile(file := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for number, name in enumerate(names):
            answers = "\n".join(f"Q{n}\n{text}" for n, text in enumerate(work[name], start=1))
            archive.writestr(f"{name}_{number}_assignsubmission_file/work.txt", answers)
    yield "a file each.zip", file.getvalue()

    with ZipFile(file := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr("work.txt", bytes(300 * 2**20))
    yield "a bomb.zip", file.getvalue()


@contextmanager
def another_writer(database: Path) -> Iterator[list[float]]:
    """How long each of its turns at SQLite's lock had to wait."""
    waits, done = [0.0], Event()

    def write() -> None:
        with closing(sqlite3.connect(database, timeout=300)) as connection:
            while not done.wait(0.05):
                start = time.perf_counter()
                connection.executescript("BEGIN IMMEDIATE; COMMIT")
                waits.append(time.perf_counter() - start)

    (thread := Thread(target=write)).start()
    try:
        yield waits
    finally:
        done.set()
        thread.join()


def measure(students: int) -> Iterator[dict[str, str]]:
    from django.conf import settings
    from django.core.files.uploadedfile import SimpleUploadedFile
    from django.test import Client

    from tutor.accounts.models import Teacher
    from tutor.marking.models import Submission

    client, first = Client(headers={"host": "localhost"}), 0.0
    for name, data in uploads(students):
        client.force_login(teacher := Teacher.objects.create_user(name))
        school_class = teacher.classes.create(name="9B")
        fields: dict[str, Any] = {}
        seconds = []
        for _ in ("preview", "import"):
            fields["files"], start = SimpleUploadedFile(name, data), time.perf_counter()
            with another_writer(settings.DATABASE_FILE) as waits:
                page = client.post(f"/classes/{school_class.pk}/work/", fields).text
                seconds.append(time.perf_counter() - start)
            fields = {"digest": re.findall(r'name="digest" value="(\w*)"', page), "confirm": ""}
        first = first or sum(seconds)
        yield {
            "file": name,
            "stored": str(Submission.objects.filter(assignment__school_class=school_class).count()),
            "preview s": f"{seconds[0]:.2f}",
            "import s": f"{seconds[1]:.2f}",
            "others wait s": f"{max(waits):.2f}",
            "both, over the first": ratio(sum(seconds), first),
        }


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=300)
    students = parser.parse_args().students
    with scratch_app():
        table(f"{students * PROBLEMS:,} solutions, into a class with no roster", measure(students))


if __name__ == "__main__":
    main()
