"""A teacher at a running Stepmend, over HTTP, sending each form as its page has it."""

import csv
import io
from collections.abc import Iterable, Sequence
from typing import Any

import httpx2
from lxml import html

from correction import Problem

PASSWORD = "chalk and cheese"
Handed = tuple[str, int, str]
"""A student's name, the number of a problem, and the solution."""


class Visitor:
    def __init__(self, url: str) -> None:
        self.http = httpx2.Client(base_url=url, follow_redirects=True, timeout=90, trust_env=False)

    def get(self, path: str) -> httpx2.Response:
        return self.http.get(path).raise_for_status()

    def post(
        self, path: str, fields: dict[str, Any] | None = None, files: Any = None
    ) -> httpx2.Response:
        token = {"X-CSRFToken": self.http.cookies["stepmend_csrf"] or ""}
        return self.http.post(path, data=fields, files=files, headers=token).raise_for_status()

    def send_form(self, path: str, **changes: str) -> httpx2.Response:
        page = self.get(path)
        return self.post(str(page.url), _fields(page.text) | changes)

    def make_first_account(self) -> "Visitor":
        self.send_form("/welcome/", username="ms-okafor", password1=PASSWORD, password2=PASSWORD)
        return self

    def invite(self, username: str) -> "Visitor":
        page = html.fromstring(self.send_form("/school/", username=username).text)
        colleague = Visitor(str(self.http.base_url))
        link = str(page.xpath("string(//input[@readonly]/@value)"))
        colleague.send_form(link, new_password1=PASSWORD, new_password2=PASSWORD)
        return colleague

    def set_paper(self, problems: Sequence[Problem]) -> tuple[int, int]:
        """To a new class. Returns the keys of the class and the assignment."""
        school_class = _key(self.send_form("/classes/new/", name="9B"))
        assignment = _key(self.send_form(f"/classes/{school_class}/assignments/new/", title="Test"))
        rows = [(n, x.text, x.answer, "\n".join(x.reference)) for n, x in enumerate(problems, 1)]
        heading = ("Label", "Question", "Answer", "Worked solution")
        self._import(f"/assignments/{assignment}/problems/import/", [heading, *rows])
        return school_class, assignment

    def import_roster(self, school_class: int, names: Iterable[str]) -> None:
        rows = [(f"{school_class}-{name.replace(' ', '')}", name) for name in names]
        self._import(f"/classes/{school_class}/roster/", [("Student ID", "Name"), *rows])

    def upload(self, assignment: int, works: Iterable[Handed]) -> None:
        """The students are this class's own, and any that it lacks are added."""
        rows = [(f"{assignment}-{work[0].replace(' ', '')}", *work) for work in works]
        heading = ("Student ID", "Student", "Problem", "Solution")
        self._import(f"/assignments/{assignment}/upload/", [heading, *rows])

    def _import(self, path: str, rows: Iterable[Iterable[object]]) -> None:
        csv.writer(table := io.StringIO()).writerows(rows)
        pasted = {"pasted": table.getvalue()}
        preview = self.post(path, pasted).text
        unanswered = ".//option[.='Choose…']/../option[.='A new student']"
        asked = html.fromstring(preview).iterfind(unanswered)
        answers = {
            ask.get("name", ""): x.get("value") for x in asked for ask in x.iterancestors("select")
        }
        confirmed = self.post(path, _fields(preview) | answers | pasted | {"confirm": ""})
        assert "HX-Redirect" in confirmed.headers, confirmed.text


def _fields(page: str) -> dict[str, Any]:
    tree = html.fromstring(page)
    for each in tree.findall(".//form"):
        each.tag = "div"
    whole = html.fromstring(f"<form>{html.tostring(tree, encoding='unicode')}</form>")
    assert isinstance(whole, html.FormElement)
    return dict(whole.form_values())


def _key(response: httpx2.Response) -> int:
    return int(response.url.path.split("/")[2])
