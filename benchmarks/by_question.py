"""Marking a stack in Chromium, from printing to handing back, with every key and click counted.

There are six problems, and a third of the answers are wrong, in one of two ways. On first meeting
one way the teacher types the answer, and for the other ticks a point. One line is pinned.
"""

import json
from argparse import ArgumentParser
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Locator, Page, expect

from benchmarks import spoiling
from benchmarks.browser import browser_page
from benchmarks.cases import FAMILIES, PEOPLE
from benchmarks.deployment import Deployment
from benchmarks.tables import table
from benchmarks.visitor import Visitor
from correction import Problem
from tutor.stacks.geometry import Rect

PAPER = (
    ("Solve 3(x - 2) = 12", "6", "14/3", "2"),
    ("Work out 2 + 3 × 4", "14", "20", "9"),
    ("Solve 5x + 4 = 29", "5", "6.6", "25"),
    ("Work out 1/2 + 1/3", "5/6", "2/5", "1/6"),
    ("Solve 2(x + 5) = 18", "4", "6.5", "14"),
    ("Work out -3 - 8", "-11", "5", "11"),
)
"""Each has its key, and two wrong answers."""
SCHEME = json.dumps(["M1 for a right first step", "A1 for the answer"])
Answers = dict[tuple[str, int], int]
"""By student and problem: 0 for the key, or which wrong answer."""
TIMER = """addEventListener("keydown", ({ timeStamp }) => {
  const before = document.querySelector("#pictures figure:not([hidden])");
  const look = () => {
    const now = document.querySelector("#pictures figure:not([hidden])");
    if (!before || !now || now === before) return;
    if (!now.querySelector("img").naturalWidth) return requestAnimationFrame(look);
    // The frame after this one is drawn with the picture in it.
    requestAnimationFrame(() => shownAfter(performance.now() - timeStamp));
  };
  requestAnimationFrame(look);
}, { capture: true });"""


@dataclass
class Teacher:
    page: Page
    look: Callable[[Page], object] = id
    """Called at each kind of page, as a teacher would pause to look at it."""
    actions: int = 0
    waits: list[float] = field(default_factory=list)

    def click(self, target: Locator | str) -> None:
        if isinstance(target, str):
            roles = (self.page.get_by_role(x, name=target, exact=True) for x in ("button", "link"))
            target = Locator.or_(*roles)
        target.click()
        self.actions += 1

    def type(self, *keys: str) -> None:
        for key in keys:
            self.page.keyboard.press(key)
        self.actions += len(keys)

    def mark(self, problem: int, answers: Answers) -> None:
        page = self.page
        page.wait_for_url("**/wall/")
        self.type("a")
        for (student, n), answer in answers.items():
            if n == problem and answer:
                self.click(page.get_by_alt_text(f"The answer of {student}"))
        if not problem:
            self.look(page)
        self.type("Enter")
        page.wait_for_url("**/rest/*")
        numbers: dict[int, str] = {}
        while (figure := page.locator("#pictures figure:visible")).count():
            answer = answers[figure.locator("strong").inner_text(), problem]
            page.wait_for_function(
                "() => document.querySelector('figure:not([hidden]) img').complete"
            )
            page.wait_for_timeout(150)  # Nobody reads a script faster.
            if answer in numbers:
                self.type(numbers[answer])
            else:
                self._new_mistake(problem, answer, figure)
                numbers[answer] = str(len(numbers) + 1)
        self.type("Enter")

    def _new_mistake(self, problem: int, answer: int, figure: Locator) -> None:
        if answer == 1:
            self.type("a", *PAPER[problem][2], "Enter")
            expect(self.page.locator(".panel:not([hidden]) .basis")).to_be_visible(timeout=90_000)
            point = self.page.locator(".panel:not([hidden]) [name=point-1]")
            self.type(*["q"] * point.is_checked())
        else:
            self.type("q")
        if (problem, answer) == (0, 1):
            figure.locator("img").click(position={"x": 150, "y": 64})  # The second line.
            self.actions += 1
            self.look(self.page)
        self.type("Enter")


def filled_in(pdf: bytes, deployment: Deployment, answers: Answers, chance: Random) -> bytes:
    rows = deployment.rows("SELECT number, kind, problem_id, sides FROM stacks_box")
    length, names = max(row[0] for row in rows), sorted({name for name, _ in answers})
    pages = []
    for index, page in enumerate(spoiling.printed(pdf)):
        if index // length == len(names):
            break  # The spares.
        for number, kind, problem, sides in rows:
            if problem and number == index % length + 1:
                text, *given = PAPER[problem - 1]
                answer = given[answers[names[index // length], problem - 1]]
                lines = [answer] if kind == "answer" else [text, f"so it is {answer}"]
                spoiling.write_in(page, Rect(*json.loads(sides)), lines, chance)
        pages.append(spoiling.copied(page, chance))
    chance.shuffle(pages)
    return spoiling.as_pdf(pages)


def mark_a_stack(teacher: Teacher, deployment: Deployment, students: int) -> Answers:
    page, chance = teacher.page, Random(0)
    names = chance.sample([f"{a} {b}" for a in PEOPLE for b in FAMILIES], students)
    answers = dict.fromkeys(((name, n) for name in names for n in range(len(PAPER))), 0)
    for n in range(len(PAPER)):
        for place, name in enumerate(chance.sample(names, students // 3)):
            answers[name, n] = 1 + place % 2
    setter = Visitor(deployment.url).make_first_account()
    school_class, _ = setter.set_paper([Problem(text, answer=key) for text, key, *_ in PAPER])
    setter.import_roster(school_class, names)
    deployment.rows(f"UPDATE assignments_problem SET marks = 2, mark_points = '{SCHEME}'")
    cookies = setter.http.cookies.items()
    page.context.add_cookies([{"name": x, "value": v, "url": deployment.url} for x, v in cookies])
    page.expose_function("shownAfter", lambda milliseconds: teacher.waits.append(milliseconds))
    page.add_init_script(TIMER)
    page.goto(f"{deployment.url}assignments/1/")

    teacher.click("On paper")
    with page.expect_download() as booklets:
        teacher.click("Print booklets")
    scan = filled_in(booklets.value.path().read_bytes(), deployment, answers, chance)
    dropped = page.get_by_label("Drop the copier's PDF")
    dropped.set_input_files({"name": "scan.pdf", "mimeType": "application/pdf", "buffer": scan})
    teacher.actions += 1
    expect(page.get_by_text("Sorting has finished")).to_be_visible(timeout=300_000)
    teacher.look(page)
    teacher.click("Mark by question")
    for problem in range(len(PAPER)):
        teacher.mark(problem, answers)
    page.wait_for_url("**/hand-back/")
    teacher.click("Print")
    expect(page.locator(".feedback")).to_have_count(students, timeout=90_000)
    return answers


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=30)
    students = parser.parse_args().students
    with TemporaryDirectory() as folder, Deployment(Path(folder)) as deployment:
        deployment.launch("start", "--port", "0")
        with browser_page() as page:
            mark_a_stack(teacher := Teacher(page), deployment, students)
    figures = {
        "keys and clicks": str(teacher.actions),
        "next pictures": str(len(teacher.waits)),
        "median ms": f"{median(teacher.waits):.0f}",
        "longest ms": f"{max(teacher.waits):.0f}",
    }
    table(f"{students} scripts of {len(PAPER)} problems", [figures])


if __name__ == "__main__":
    main()
