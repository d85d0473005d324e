"""Students typing and handing in at once, on a laptop's Stepmend, beside one upload."""

import os
import re
import time
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from lxml import html

from benchmarks.cases import classwork
from benchmarks.deployment import Deployment, wait_until
from benchmarks.student import Student
from benchmarks.tables import ratio, table
from benchmarks.visitor import Visitor
from correction import Problem

CHOSEN = (1, 5, 6)
"""One of the school set, an equation and a word problem: more than two minutes of typing."""
BETWEEN_SAVES = 2.5
PATIENCE = 900


@dataclass
class Pupil:
    name: str
    texts: list[str]
    student: Student = field(init=False)
    saves: list[float] = field(default_factory=list)


@dataclass
class Class:
    problems: list[Problem]
    pupils: list[Pupil]
    assignment: int = 0


def classes_of(students: int, size: int) -> Iterator[Class]:
    for first in range(0, students, size):
        problems, works = classwork(Random(first), min(size, students - first))
        texts: dict[str, list[str]] = {}
        for name, number, text in works:
            texts.setdefault(name, []).extend([text] * (number in CHOSEN))
        yield Class([problems[n - 1] for n in CHOSEN], [Pupil(*each) for each in texts.items()])


@contextmanager
def laptop() -> Iterator[tuple[Deployment, Visitor]]:
    with TemporaryDirectory() as folder, Deployment(Path(folder)) as deployment:
        deployment.launch("start", "--port", "0", "--workers", "2", "--share", "127.0.0.1")
        teacher = Visitor(deployment.url).make_first_account()
        # Starting a worker is not checking.
        problems, works = classwork(Random("warm"), 2)
        teacher.upload(teacher.set_paper(problems)[1], works)
        wait_until(deployment.is_idle, PATIENCE)
        yield deployment, teacher


def effort(deployment: Deployment) -> float:
    """The workers' seconds of processor time, with what they spend on looking for work."""
    stats = (Path(f"/proc/{pid}/stat").read_text().split() for pid in deployment.workers())
    ticks = sum(int(each[13]) + int(each[14]) for each in stats)
    return ticks / os.sysconf("SC_CLK_TCK")


def uploaded(classes: Sequence[Class]) -> float:
    with laptop() as (deployment, teacher):
        assignments = [teacher.set_paper(each.problems)[1] for each in classes]
        before = effort(deployment)
        for assignment, each in zip(assignments, classes, strict=True):
            works = [(x.name, n, text) for x in each.pupils for n, text in enumerate(x.texts, 1)]
            teacher.upload(assignment, works)
        wait_until(deployment.is_idle, PATIENCE)
        return effort(deployment) - before


def open_for(each: Class, teacher: Visitor) -> None:
    school_class, each.assignment = teacher.set_paper(each.problems)
    teacher.import_roster(school_class, [pupil.name for pupil in each.pupils])
    page = teacher.post(f"/assignments/{each.assignment}/online/", {"do": "open"}).text
    link = re.findall(r'id="link"[^>]* value="([^"]+)"', page)[0]
    slips = html.fromstring(teacher.get(f"/classes/{school_class}/codes/").text).find(".//main/ul")
    assert slips is not None
    codes = {slip[0].text: slip[2].text or "" for slip in slips}
    for pupil in each.pupils:
        pupil.student = Student(link, codes[pupil.name])


def write(pupil: Pupil, seconds: float) -> float:
    """They come in during the first tenth of the time, and hand in during the last third."""
    chance, began = Random(pupil.name + pupil.texts[0]), time.monotonic()
    time.sleep(chance.uniform(0, seconds / 10))
    pupil.student.enter()
    editors, ends = pupil.student.editors("first"), began + chance.uniform(seconds * 2 / 3, seconds)
    for n, (problem, text) in enumerate(zip(editors, pupil.texts, strict=True)):
        start = time.monotonic()
        span, done = max((ends - start) / (len(editors) - n), 0.01), 0.0
        while done < 1:
            time.sleep(min(chance.uniform(0.6, 2 * BETWEEN_SAVES - 0.6), span * (1 - done)))
            done = (time.monotonic() - start) / span
            pupil.saves.append(pupil.student.save(problem, "first", text[: int(len(text) * done)]))
    return pupil.student.hand_in()


def put_right(pupil: Pupil, classmates: Sequence[Pupil], seconds: float) -> list[float]:
    """They try one problem again, in a classmate's way, which may be right or wrong."""
    chance, student = Random(pupil.name + pupil.texts[0]), pupil.student
    time.sleep(chance.uniform(0, seconds))
    keys = re.findall(r'<section id="problem-(\d+)"', student.ask(student.path))
    theirs = dict(zip(keys, chance.choice(classmates).texts, strict=True))
    return [
        student.retry(url, f"{pupil.name} again\n{theirs[url.split('/')[-2]]}")
        for url in student.editors("retry")[:1]
    ]


def times(name: str, seconds: Sequence[float]) -> dict[str, str]:
    high = quantiles(seconds, n=20, method="inclusive")[-1] if len(seconds) > 1 else seconds[0]
    figures = {"median ms": median(seconds), "p95 ms": high, "longest ms": max(seconds)}
    return {"": name, "count": str(len(seconds))} | {
        x: f"{v * 1000:.0f}" for x, v in figures.items()
    }


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=120)
    options = parser.parse_args()
    classes = list(classes_of(options.students, 30))
    pupils = [(pupil, each.pupils) for each in classes for pupil in each.pupils]
    with laptop() as (deployment, teacher), ThreadPoolExecutor(len(pupils)) as pool:
        for each in classes:
            open_for(each, teacher)
        before = effort(deployment)
        hand_ins = list(pool.map(lambda x: write(x[0], options.seconds), pupils))
        wait_until(
            lambda: deployment.is_idle() and not deployment.count("marking_settling"), PATIENCE
        )
        spent = effort(deployment) - before
        stored = Counter(text for (text,) in deployment.rows("SELECT text FROM marking_submission"))
        lost = Counter(text for pupil, _ in pupils for text in pupil.texts) - stored

        for each in classes:
            teacher.post(f"/assignments/{each.assignment}/approve-proved/")
            release = {"do": "release", "level": "hint", "tries": 2}
            teacher.post(f"/assignments/{each.assignment}/online/", release)
        retries = pool.map(lambda x: put_right(x[0], x[1], options.seconds / 4), pupils)
        rows = [
            times("a save, with its reading", [x for pupil, _ in pupils for x in pupil.saves]),
            times("handing in", hand_ins),
            times("a retry's verdict", [x for each in retries for x in each]),
        ]
    table(f"{len(pupils)} students, in {options.seconds:.0f} seconds", rows)
    at_once = uploaded(classes)
    checking = {
        "solutions lost": str(lost.total()),
        "as they arrive": f"{spent:.1f}",
        "as one upload": f"{at_once:.1f}",
        "ratio": ratio(spent, at_once),
    }
    table("The workers' seconds of processor time", [checking])


if __name__ == "__main__":
    main()
