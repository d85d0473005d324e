"""Two teachers act at random, through the pages, beside a model that is simple enough to trust.

After every action the grid, the sheets, the CSV and the dashboard must agree with the model.
"""

import csv
import io
from dataclasses import dataclass, field, replace
from decimal import Decimal
from random import Random

import pytest
from django.urls import reverse
from lxml import html

from tests.analytics.known import Dashboard, text_of
from tests.helpers import run_jobs
from tests.tutor.intake.importing import Preview
from tests.tutor.review.deciding import edit_problem, form_on
from tutor.assignments.models import Paper
from tutor.classes.models import Student

OUT_OF = 3
NAMES = ("Ann Reed", "Bob Shaw", "Cat Tull", "Dev Usha")
PROBLEMS = {
    "1": ("There are 14 boxes of 24 pencils, and 36 are lost. How many are left?", "300"),
    "2a": ("Find the area of a floor 12 m by 7 m.", "84"),
    "2b": ("Tiles cost £3 a square metre. Find the cost.", "252"),
}
TEXTS = {
    "1": ("14 × 24 = 336\n336 - 36 = 300", "14 × 24 = 336\n336 + 36 = 372"),
    "2a": ("12 × 7 = 84", "12 × 7 = 74"),
    "2b": ("84 × 3 = 252", "74 × 3 = 222"),
}
SIDES = {"correct": "right", "follows": "follows", "corrected": "wrong", "flagged": "wrong"}


@dataclass(frozen=True)
class Work:
    """One attempt, and what the teachers have said of it."""

    text: str
    verdict: str | None = None
    found_then: str | None = None
    mark: Decimal | None = None
    comment: str = ""


@dataclass
class Model:
    key: str = "300"
    is_linked: bool = True
    counted: dict = field(default_factory=dict)
    """The key of the attempt that counts, by student and problem."""
    works: dict = field(default_factory=dict)
    history: list = field(default_factory=list)
    """Each action's teacher, attempt, and that attempt as it was before."""

    def found(self, name, label):
        """What the checks should say."""
        text = self.works[self.counted[name, label]].text
        if text.endswith(self.key if label == "1" else PROBLEMS[label][1]):
            return "right"
        earlier = self.works.get(self.counted.get((name, "2a")))
        is_carried = label == "2b" and self.is_linked and earlier and earlier.text.endswith("74")
        return "follows" if is_carried else "wrong"

    def change(self, teacher, pk, **changes):
        self.history.append((teacher, pk, self.works[pk]))
        self.works[pk] = replace(self.works[pk], **changes)


class School:
    def __init__(self, chance, owner, colleague):
        self.chance, self.owner, self.colleague = chance, owner, colleague
        self.model, self.names, self.tabs, self.is_shared = Model(), list(NAMES), [], True
        self.school_class = owner.classes.create(name="9B")
        self.school_class.teachers.add(colleague)
        for n, name in enumerate(NAMES):
            student = Student.objects.create(name=name, school_id=f"S{n}")
            self.school_class.enrolments.create(student=student)
        paper = Paper.objects.create(title="Homework")
        for label, (text, key) in PROBLEMS.items():
            paper.problems.create(label=label, text=text, answer=key, marks=OUT_OF)
        paper.problems.get(label="2b").uses.add(paper.problems.get(label="2a"))
        self.assignment = self.school_class.assignments.create(paper=paper)
        self.own = colleague.classes.create(name="10A").assignments.create(paper=paper)
        Preview(
            colleague.client, "import-roster", self.own.school_class, "name,id\nAnn Reed,S0"
        ).confirm()
        self.hand_in(most=9)

    def anyone(self):
        return self.chance.choice([self.owner, self.colleague][: 1 + self.is_shared])

    def any_work(self):
        place = self.chance.choice(sorted(self.model.counted))
        return place, self.model.counted[place]

    # Actions

    def hand_in(self, most=2):
        """New work, or another try that must not displace the first."""
        places = self.chance.sample([(x, label) for x in self.names for label in PROBLEMS], most)
        rows = [(name, label, self.chance.choice(TEXTS[label])) for name, label in places]
        csv.writer(file := io.StringIO()).writerows([("Student", "Problem", "Solution"), *rows])
        Preview(self.anyone().client, "upload-work", self.assignment, file.getvalue()).confirm()
        for name, label, text in rows:
            if (name, label) not in self.model.counted:
                pk = self.assignment.submissions.get(student__name=name, problem__label=label).pk
                self.model.counted[name, label], self.model.works[pk] = pk, Work(text)

    def open_a_tab(self):
        (place, pk), teacher = self.any_work(), self.anyone()
        url, fields = form_on(teacher.client, reverse("solution", args=[pk]))
        self.tabs.append((teacher, place, pk, url, fields, self.model.works[pk]))

    def decide(self):
        self.open_a_tab()
        assert self.send(*self.tabs.pop())

    def decide_a_group(self):
        teacher, desk = self.anyone(), reverse("desk", args=[self.assignment.pk])
        if "Everything is reviewed" not in teacher.client.get(desk).text:
            url, fields = form_on(teacher.client, desk)
            pk = int(fields["seen"].partition("-")[0])
            assert self.send(teacher, None, pk, url, fields, self.model.works[pk])

    def send_an_old_tab(self):
        tabs = [x for x in self.tabs if self.model.counted.get(x[1]) == x[2]]
        if tabs := [x for x in tabs if self.is_shared or x[0] == self.owner]:
            self.tabs.remove(tab := self.chance.choice(tabs))
            self.send(*tab)

    def send(self, teacher, _, pk, url, fields, seen):
        typed = {
            "marks": self.chance.choice(["0", "1.5", "3"]),
            "comment": f"Note {self.chance.randrange(10**6)}.",
            "finding": self.chance.choice(["right", "units"]),
        }
        typed = {name: value for name, value in typed.items() if self.chance.random() < 0.4}
        is_returned = "Take the new result" in teacher.client.get(url).text
        page = teacher.client.post(url, fields | typed | {"meant": "both"}, follow=True).text
        if "Not saved" in page:
            assert typed.get("comment", "") in page
            return False
        now = self.model.works[pk]
        assert (seen.mark, seen.comment) == (now.mark, now.comment)
        places = {pk: place for place, pk in self.model.counted.items()}
        for each in (pk, *(int(token.partition("-")[0]) for token in fields["others"])):
            before, found = self.model.works[each], self.model.found(*places[each])
            verdict = found if is_returned or not before.verdict else before.verdict
            self.model.change(
                teacher,
                each,
                verdict={"right": "right", "units": "wrong"}.get(typed.get("finding"), verdict),
                found_then=found,
                mark=Decimal(typed["marks"]) if "marks" in typed else before.mark,
                comment=typed.get("comment", before.comment),
            )
        return True

    def undo(self):
        if not (actions := [x for x in self.model.history if self.is_shared or x[0] == self.owner]):
            return
        teacher, pk, _ = self.chance.choice(actions)
        page = html.fromstring(teacher.client.get(reverse("solution", args=[pk])).text)
        teacher.client.post(page.xpath("string(//button[@data-key='u']/@formaction)"))
        history = self.model.history
        last = max(n for n, each in enumerate(history) if each[:2] == (teacher, pk))
        _, _, before = history.pop(last)
        if not any(each[1] == pk for each in history[last:]):
            self.model.works[pk] = before

    def retype(self):
        ((_, label), pk), teacher = self.any_work(), self.anyone()
        work = self.model.works[pk]
        [text] = set(TEXTS[label]) - {work.text}
        teacher.client.post(reverse("edit-text", args=[pk]), {"text": text})
        verdict = None if work.mark is None else work.verdict
        self.model.change(teacher, pk, text=text, verdict=verdict, found_then=verdict)

    def edit_the_key(self):
        self.model.key = {"300": "372", "372": "300"}[self.model.key]
        edit_problem(self.anyone().client, self.assignment, "1", answer=self.model.key)

    def edit_the_parts(self):
        self.model.is_linked = not self.model.is_linked
        uses = [self.assignment.paper.problems.get(label="2a").pk] * self.model.is_linked
        edit_problem(self.anyone().client, self.assignment, "2b", uses=uses)

    def merge(self):
        if len(self.names) < 3:
            return
        double, kept = self.names.pop(), self.chance.choice(self.names)
        enrolment = self.school_class.enrolments.get(student__name=double)
        fields = {"kept": self.school_class.current_students().get(name=kept).pk}
        said = self.owner.client.post(
            reverse("merge-student", args=[enrolment.pk]), fields, follow=True
        )
        for label in PROBLEMS:
            both = {self.model.counted.pop((x, label), None) for x in (double, kept)} - {None}
            if not both:
                continue
            counting = self.assignment.submissions.get(pk__in=both, counts=True).pk
            self.model.counted[kept, label] = counting
            for pk in both - {counting}:
                winner, loser = self.model.works[counting], self.model.works[pk]
                assert loser.mark is None or winner.mark is not None
                assert not loser.verdict or reverse("solution", args=[pk]) in said.text

    def unshare(self):
        url = reverse("share-class", args=[self.school_class.pk])
        self.owner.client.post(url, {"teachers": [self.owner.pk]})
        self.is_shared = False

    def meddle(self):
        """The removed teacher tries the class, and then changes all that is left to them."""
        if self.is_shared:
            return
        client, (_, pk) = self.colleague.client, self.any_work()
        for url in (self.assignment.get_absolute_url(), reverse("solution", args=[pk])):
            assert (client.get(url).status_code, client.post(url).status_code) == (404, 404)
        self.own.refresh_from_db()
        enrolment = self.own.school_class.enrolments.get()
        edit_student = reverse("edit-student", args=[enrolment.pk])
        self.school_class.current_students().update(email="secret@school.example")
        self.assignment.paper.problems.update(topic="secret")
        assert (
            "secret"
            not in client.get(edit_student).text + client.get(self.own.get_absolute_url()).text
        )
        client.post(edit_student, {"name": "Renamed"})
        edit_problem(client, self.own, "2a", answer=str(self.chance.randrange(80)))

    # What must hold

    def check(self):
        run_jobs()
        client, url = self.owner.client, reverse("hand-back", args=[self.assignment.pk])
        grid = html.fromstring(client.get(self.assignment.get_absolute_url()).text)
        rows = {text_of(row[0]): row[1:] for row in grid.xpath("//tbody/tr")}
        options = {"level": "point", "layout": "slips"}
        file = client.post(url, options | {"as": "marks.csv"}).getvalue().decode("utf-8-sig")
        exported = {row["Name"]: row for row in csv.DictReader(io.StringIO(file))}
        printed = html.fromstring(client.post(url, options | {"as": "print"}).text)
        sheets = {x.findtext(".//h2"): text_of(x) for x in printed.find_class("feedback")}
        counts = Dashboard(client, self.school_class).figures("students/", "students")
        assert list(rows) == list(exported) == self.names
        for name in self.names:
            cells = dict(zip([*PROBLEMS, "total"], rows[name], strict=True))
            labels = [label for label in PROBLEMS if (name, label) in self.model.counted]
            found = [
                self.check_one(name, x, cells[x], exported[name], sheets.get(name)) for x in labels
            ]
            marks = [mark for _, mark in found]
            total = f"{sum(marks).normalize():f}" if marks and None not in marks else ""
            assert exported[name]["Total"] == total
            assert not total or text_of(cells["total"]) == total
            tally = counts.get(name, {})
            assert tally.get("Right", 0) == [verdict for verdict, _ in found].count("right")
            assert tally.get("Found right or wrong", 0) == len(found)

    def check_one(self, name, label, cell, row, sheet):
        """Returns its verdict, and its mark if that is decided."""
        pk, found = self.model.counted[name, label], self.model.found(name, label)
        work, [badge] = self.model.works[pk], cell.find_class("badge")
        verdict, score = work.verdict or found, text_of(cell.find_class("score")[0])
        assert (badge.get("id"), SIDES[badge.get("class").split()[1]]) == (
            f"solution-{pk}",
            verdict,
        )
        if not work.verdict:
            assert (score[0], row[f"Problem {label} (/3)"]) == ("(", "")
            return verdict, None
        if work.mark is None:
            assert (Decimal(score) == OUT_OF) == (verdict != "wrong")
        assert work.mark in (None, Decimal(score))
        assert row[f"Problem {label} (/3)"] == score
        assert f"Problem {label} ({score}/3)" in sheet
        assert work.comment in sheet
        assert work.comment in row[f"Feedback on {label}"]
        assert found in (work.found_then, verdict) or "●" in text_of(badge)
        return verdict, Decimal(score)


WEIGHTS = {
    School.decide: 6, School.decide_a_group: 3, School.open_a_tab: 3, School.send_an_old_tab: 3,
    School.hand_in: 2, School.retype: 2, School.edit_the_key: 2, School.edit_the_parts: 1,
    School.undo: 3, School.merge: 1, School.meddle: 2,
}  # fmt: skip  # fmt: skip


@pytest.mark.thorough
@pytest.mark.parametrize("seed", range(2))
def test_every_page_agrees_with_the_model(seed, client, teacher, colleague, remembering_engine):
    chance, teacher.client = Random(seed), client
    school = School(chance, teacher, colleague)
    actions = [action for action, weight in WEIGHTS.items() for _ in range(weight)]
    chance.shuffle(actions)
    actions.insert(chance.randrange(len(actions) // 2, len(actions)), School.unshare)
    school.check()
    for action in [*actions, School.meddle]:
        print(action.__name__)
        action(school)
        school.check()
