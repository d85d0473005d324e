"""A school's load on real processes: speed, scaling, fairness, kills, memory and browsing."""

import os
import re
import signal
import time
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from benchmarks.cases import classwork
from benchmarks.deployment import Deployment, wait_until
from benchmarks.services import postgresql_server, redis_server
from benchmarks.tables import ratio, table
from benchmarks.visitor import Visitor

Figures = dict[str, str]
HOUR = 3600
PAGES = (
    "/", "/classes/{0}/", "/assignments/{1}/", "/assignments/{1}/desk/", "/solutions/{2}/",
    "/classes/{0}/dashboard/", "/classes/{0}/dashboard/kinds/", "/assignments/{1}/hand-back/",
)  # fmt: skip


class School:
    def __init__(self, deployment: Deployment, scale: float) -> None:
        self.deployment, self.scale = deployment, scale
        deployment.launch("web", "--port", "0")
        self.head = Visitor(deployment.url).make_first_account()

    def hand_in(
        self, solutions: int, teacher: Visitor | None = None, seed: int = 0
    ) -> tuple[int, int]:
        """In classes of 30, with 10 problems each. Returns the last class and assignment."""
        teacher, students = teacher or self.head, max(1, round(solutions * self.scale / 10))
        for first in range(0, students, 30):
            problems, works = classwork(Random(f"{seed} {first}"), min(30, students - first))
            keys = teacher.set_paper(problems)
            teacher.upload(keys[1], works)
        return keys

    def start_workers(self, count: int) -> None:
        self.deployment.launch("worker", "--processes", str(count))

    def finish(self) -> None:
        wait_until(self.deployment.is_idle, HOUR)


Founding = Callable[[], School]


def speed(found: Founding) -> Figures:
    school = found()
    school.start_workers(2)
    figures: Figures = {}
    for seed, state in enumerate(("cold", "warm")):
        problems, works = classwork(Random(seed), max(1, round(30 * school.scale)))
        _, assignment = school.head.set_paper(problems)
        start = time.perf_counter()
        school.head.upload(assignment, works)
        school.finish()
        figures[f"seconds for a class, with {state} workers"] = f"{time.perf_counter() - start:.1f}"
    return figures


def scaling(found: Founding) -> Figures:
    """From the first result to the last, on the same 1,500 solutions."""
    seconds = []
    for workers in (1, 2):
        school = found()
        school.hand_in(1500)
        school.start_workers(workers)
        wait_until(partial(school.deployment.count, "marking_result"))
        start = time.perf_counter()
        school.finish()
        seconds.append(time.perf_counter() - start)
        school.deployment.kill()
    one, two = seconds
    return {"seconds with one worker": f"{one:.1f}", "speed of two": ratio(one, two)}


def kills(found: Founding) -> Figures:
    """The kills are spread over the run. Meanwhile another teacher hands in 30 solutions."""
    school, chance = found(), Random(0)
    count, colleague = school.deployment.count, school.head.invite("colleague")
    school.hand_in(3000)
    total = count("marking_submission")
    school.start_workers(2)
    wait_until(lambda: count("marking_result"))
    start = time.perf_counter()
    school.hand_in(30, colleague, seed=1)
    wait_until(lambda: not count(f"marking_job WHERE submission_id > {total}"), HOUR)
    waited, behind = time.perf_counter() - start, count("marking_job")

    marks, interrupted = chance.sample(range(total), max(1, round(20 * school.scale))), 0
    for mark in sorted(marks):
        wait_until(lambda: count("marking_result") > mark, HOUR)  # noqa: B023
        wait_until(school.deployment.workers)
        interrupted += count("marking_job WHERE state = 'running'") > 0
        os.kill(chance.choice(school.deployment.workers()), signal.SIGKILL)
    school.finish()
    done = "(SELECT submission_id FROM marking_result"
    return {
        "solutions": str(count("marking_submission")),
        "kills": str(len(marks)),
        "with a search running": str(interrupted),
        "lost": str(count(f"marking_submission WHERE id NOT IN {done})")),
        "doubled": str(count(f"{done} GROUP BY 1 HAVING count(*) > 1) AS twice")),
        "failed": str(count("marking_job")),
        "seconds for the other's 30": f"{waited:.1f}, with {behind} still waiting",
    }


def memory(found: Founding) -> Figures:
    school, figures = found(), {}
    school.start_workers(1)
    (worker,) = school.deployment.workers()
    for part in range(5):
        school.hand_in(2000, seed=part)
        school.finish()
        status = Path(f"/proc/{worker}/status").read_text()
        now, peak = (int(re.findall(rf"{x}:\s*(\d+)", status)[0]) for x in ("VmRSS", "VmHWM"))
        figures[f"MB after {school.deployment.count('marking_result')}"] = str(now // 1024)
    return figures | {"peak": str(peak // 1024)}


def browsing(found: Founding) -> Figures:
    """Each teacher opens a page of their own class every 2 to 8 seconds, while both workers run."""
    school = found()
    teachers = [school.head.invite(f"t{n}") for n in range(max(2, round(20 * school.scale)))]
    own = [school.hand_in(300, teacher, seed=n) for n, teacher in enumerate(teachers)]
    school.start_workers(2)
    end = time.monotonic() + 90 * school.scale

    def browse(teacher: Visitor, keys: tuple[int, int]) -> list[tuple[float, bool]]:
        chance, visits = Random(keys[0]), list[tuple[float, bool]]()
        rows = school.deployment.rows(
            f"SELECT id FROM marking_submission WHERE assignment_id = {keys[1]}"
        )
        while not visits or (time.monotonic() < end and not school.deployment.is_idle()):
            time.sleep(chance.uniform(2, 8) * school.scale)
            page, start = chance.choice(PAGES).format(*keys, *chance.choice(rows)), time.monotonic()
            is_error = teacher.http.get(page).status_code != 200
            visits.append((1000 * (time.monotonic() - start), is_error))
        return visits

    with ThreadPoolExecutor(len(teachers)) as pool:
        times, errors = zip(
            *(x for each in pool.map(browse, teachers, own) for x in each), strict=True
        )
    return {
        "teachers": str(len(teachers)),
        "pages": str(len(times)),
        "errors": str(sum(errors)),
        "median ms": f"{median(times):.0f}",
        "p95 ms": f"{quantiles(times, n=20)[-1]:.0f}",
    }


TRIALS = {each.__name__: each for each in (speed, scaling, kills, memory, browsing)}


@contextmanager
def _schools(on_servers: bool, scale: float) -> Iterator[Founding]:
    with ExitStack() as stack:

        def found() -> School:
            folder, settings = Path(stack.enter_context(TemporaryDirectory())), {}
            if on_servers:
                settings["DATABASE_URL"] = stack.enter_context(postgresql_server()).new_database()
                settings["REDIS_URL"] = stack.enter_context(redis_server()).url
            return School(stack.enter_context(Deployment(folder, settings)), scale)

        yield found


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--trial", action="append", choices=TRIALS, help="all by default")
    parser.add_argument("--servers", action="store_true", help="on Redis and PostgreSQL")
    parser.add_argument("--scale", type=float, default=1, help="a fraction, for a quick look")
    options = parser.parse_args()
    for name in options.trial or TRIALS:
        with _schools(options.servers, options.scale) as found:
            table(name.capitalize(), [TRIALS[name](found)])


if __name__ == "__main__":
    main()
