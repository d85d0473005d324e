"""A student at their pages, sending what the pages' scripts would."""

from uuid import uuid4

from django.test import Client
from lxml import html

from tests.helpers import run_jobs
from tutor.portal import codes
from tutor.portal.models import Opening

WRONG = "3x - 2 = 12\n3x = 14\nx = 14/3"
STILL_WRONG = "3x - 5 = 12\n3x = 17\nx = 17/3"
WRONG_AGAIN = "3x + 6 = 12\n3x = 6\nx = 2"
RIGHT = "3x - 6 = 12\n3x = 18\nx = 6"
UNCLEAR = "I drew it and it came out as six or so"


class Pupil:
    def __init__(self, opening, name):
        self.opening, self.assignment, self.client = opening, opening.assignment, Client()
        issued = codes.issue(self.assignment.school_class)
        self.code = next(x for x in issued if x.enrolment.student.name.startswith(name))
        self.student, self.url = self.code.enrolment.student, f"/s/{opening.short_code}/"
        self.writer, self.versions = uuid4().hex, {}

    def enter(self, **fields):
        assert self.client.post("/s/in/", {"code": self.code.printed, **fields}).status_code == 302
        return self

    def at(self, label, rest=""):
        return f"{self.url}{self.assignment.paper.problems.get(label=label).pk}/{rest}"

    def write(self, text, label="1", kind="first"):
        base = self.versions.get((label, kind), 0)
        change = {"text": text, "base": base, "version": base + 1, "writer": self.writer}
        reply = self.client.post(self.at(label, f"{kind}/save/"), change)
        if reply.status_code == 200 and "other" not in reply.json():
            self.versions[label, kind] = reply.json()["version"]
        return reply

    def look(self):
        """Open the page, as a reload does."""
        page = html.fromstring(self.client.get(self.url).text)
        labels = dict(self.assignment.paper.problems.values_list("pk", "label"))
        for editor in page.find_class("editor"):
            _, problem, kind, *_ = editor.get("data-name").split("-")
            self.versions[labels[int(problem)], kind] = int(editor.get("data-version"))
        return page

    def sees(self):
        page = self.look()
        return " ".join([*page.text_content().split(), *page.xpath("//@data-text")])

    def hand_in(self, *texts):
        for label, text in enumerate(texts, start=1):
            self.write(text, str(label))
        page = html.fromstring(self.client.get(f"{self.url}hand-in/", follow=True).text)
        seen = page.xpath("string(//input[@name='seen']/@value)")
        return self.client.post(f"{self.url}hand-in/", {"seen": seen})

    def send(self, text, kind, label="1"):
        self.write(text, label, kind)
        reply = self.client.post(self.at(label, f"{kind}/send/"), {"text": text})
        run_jobs()
        return reply

    def work(self, label="1"):
        return self.student.submissions.get(problem__label=label, counts=True)


def change(opening, **fields):
    Opening.objects.filter(pk=opening.pk).update(**fields)
