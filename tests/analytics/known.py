"""A class small enough to count on paper, and ways to read its dashboards."""

import csv
import io
import json
from datetime import date

from django.urls import reverse
from lxml import html

from tutor.assignments.models import Paper
from tutor.classes.models import Student
from tutor.marking.hand_in import WrittenSolution, hand_in

STUDENTS = {"Ann Reed": "A", "Bob Shaw": "A", "Cat Tull": "A", "Dev Usha": "B", "Eve Vale": "B"}
BRACKET = ("Solve 3(x - 2) = 12", "x = 6", "Equations")
INEQUALITY = ("Solve 1 - 2x < 7", "x > -3", "Inequalities")
STORY = (
    "Pens cost 4 pounds each. Tom buys 9 and pays with 50 pounds. What is his change?",
    "14",
    "",
)
PROOF = ("Prove that the sum of two odd numbers is even.", "", "")

EXPANDED, DIVIDED = "3x - 6 = 12\n3x = 18\nx = 6", "x - 2 = 4\nx = 6"
ONE_TERM = "3x - 2 = 12\n3x = 14\nx = 14/3"
ONE_TERM_AND_A_SLIP = "3x - 2 = 12\n3x = 14\nx = 5"
FLIPPED, NOT_FLIPPED = "-2x < 6\nx > -3", "-2x < 6\nx < -3"
CHANGE, ADDED = "9 × 4 = 36\n50 - 36 = 14", "9 + 4 = 13\n50 - 13 = 37"

# A column for each student. "" is blank, and None was not handed in.
TODAY = {
    BRACKET: [EXPANDED, ONE_TERM, ONE_TERM_AND_A_SLIP, DIVIDED, ONE_TERM],
    INEQUALITY: [FLIPPED, NOT_FLIPPED, FLIPPED, NOT_FLIPPED, ""],
    STORY: [CHANGE, ADDED, CHANGE, "23", None],
    PROOF: ["They pair up.", None, None, None, None],
}


def enrol(school_class):
    for name, section in STUDENTS.items():
        school_class.enrolments.create(student=Student.objects.create(name=name), section=section)


def set_work(school_class, title, day, work, paper=None):
    if not paper:
        paper = Paper.objects.create(title=title)
        for n, (text, answer, topic) in enumerate(work, start=1):
            paper.problems.create(position=n, label=str(n), text=text, answer=answer, topic=topic)
    assignment = school_class.assignments.create(paper=paper, set_on=date(2026, 10, day))
    hand_in(
        assignment,
        [
            WrittenSolution(student, problem, text)
            for problem, texts in zip(paper.problems.all(), work.values(), strict=True)
            for student, text in zip(school_class.current_students(), texts, strict=True)
            if text is not None
        ],
    )
    return assignment


class Dashboard:
    def __init__(self, client, school_class):
        self.client, self.address = client, reverse("dashboard", args=[school_class.pk])

    def open(self, url, **filters):
        response = self.client.get(url if url.startswith("/") else self.address + url, filters)
        assert response.status_code == 200
        return html.fromstring(response.text)

    def csv(self, page, name, **filters):
        response = self.client.get(self.address + page, {"csv": name, **filters})
        return list(csv.DictReader(io.StringIO(response.getvalue().decode("utf-8-sig"))))

    def figures(self, page, name, **filters):
        """Each row's figures other than 0, by its first cell."""
        rows = (list(row.items()) for row in self.csv(page, name, **filters))
        return {
            first: {key: int(value) for key, value in rest if value.isdigit() and value != "0"}
            for (_, first), *rest in rows
        }

    def listed(self, url):
        return [text_of(each) for each in self.open(url).xpath("//article//h2")]


def text_of(element):
    return " ".join(element.text_content().split())


def charts_of(page):
    return {x.get("id"): json.loads(x[0].text) for x in page.xpath("//div[@class='chart']")}
