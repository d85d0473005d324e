"""How long each dashboard takes over a teacher's year, alone and among ten times as much."""

from __future__ import annotations

import shutil
import time
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import Any

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from benchmarks.scratch import scratch_app
from benchmarks.tables import ratio, table

PAGES = (
    "", "projector/?stage=4", "starter/", "problems/", "kinds/", "students/",
    "student/?student={student}", "trends/", "compare/", "solutions/?type=logical",
    "?assignment=all", "kinds/?assignment=all", "students/?assignment=all",
    "solutions/?assignment=all&type=logical",
)  # fmt: skip


class School:
    """A database, with a teacher signed in to it."""

    def __init__(self, file: Path, teachers: int, students: int, weeks: int, stock: Any) -> None:
        from benchmarks.year import add_teachers

        self.file = file
        self.open()
        school_class = add_teachers(teachers, stock, students, weeks)[0]
        self.client = Client(headers={"host": "localhost"})
        self.client.force_login(school_class.teachers.get())
        self.address = f"/classes/{school_class.pk}/dashboard/"
        self.student = school_class.current_students()[0].pk

    def open(self) -> None:
        """A request, too, begins with no connection."""
        connection.close()
        connection.settings_dict["NAME"] = self.file

    def visit(self, page: str) -> tuple[float, int]:
        """Milliseconds and queries."""
        self.open()
        start = time.perf_counter()
        with CaptureQueriesContext(connection) as queries:
            response = self.client.get(self.address + page.format(student=self.student))
        assert response.status_code == 200, page
        return 1000 * (time.perf_counter() - start), len(queries)


def measure(folder: Path, students: int, weeks: int, repeats: int) -> Iterator[dict[str, str]]:
    from benchmarks.year import corrected_sample
    from tutor import web

    stock = corrected_sample(students)
    connection.close()
    files = [Path(shutil.copy(connection.settings_dict["NAME"], folder / x)) for x in "abc"]
    small = School(files[0], 1, max(2, students // 5), weeks, stock)
    alone, among = (
        School(f, n, students, weeks, stock) for f, n in ((files[1], 1), (files[2], 10))
    )
    web.application()
    for page in PAGES:
        first, queries = alone.visit(page)
        pairs = [(alone.visit(page)[0], among.visit(page)[0]) for _ in range(repeats)]
        usual, crowded = map(median, zip(*pairs, strict=True))
        yield {
            "page": page or "reteach",
            "first ms": f"{first:.0f}",
            "median ms": f"{usual:.0f}",
            "in ten times the data": ratio(crowded, usual),
            "queries": str(queries),
            "with a fifth of the class": str(small.visit(page)[1]),
        }


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=30)
    parser.add_argument("--weeks", type=int, default=40)
    parser.add_argument("--repeats", type=int, default=7)
    options = parser.parse_args()
    with scratch_app() as folder:
        title = f"5 classes of {options.students}, with {options.weeks} assignments of 10 problems"
        table(title, measure(folder, options.students, options.weeks, options.repeats))


if __name__ == "__main__":
    main()
