import io

import pytest
from django.core.management import call_command

from correction.training.examples import read_examples
from tests.helpers import run_jobs
from tutor.audit.models import Entry
from tutor.marking.models import Submission
from tutor.review.deciding import decide

WRONG = "3x - 2 = 12\n3x = 14\nx = 14/3"


@pytest.fixture
def export(submit, teacher, monkeypatch):
    monkeypatch.setattr("tutor.management.commands.export.update_database", lambda: None)

    def export(approved, drafts=()):
        students = iter(["José", "Zoë", "Amara"])
        keys = [submit(text, next(students)).pk for text in (*approved, *drafts)]
        run_jobs()
        decide(list(Submission.objects.filter(pk__in=keys[: len(approved)])), teacher, comment="Hi")
        call_command("export", "corrections", stdout=(printed := io.StringIO()))
        return list(read_examples(printed.getvalue().encode()))

    return export


def test_only_approved_corrections_are_exported_in_the_form_that_training_reads(export):
    (example,) = export([WRONG, "x - 2 = 4\nx = 6"], drafts=["3x - 6 = 12\n3x = 6\nx = 2"])
    assert (example.problem.text, example.problem.answer) == ("Solve 3(x - 2) = 12", "x = 6")
    assert example.problem.reference == ("3x - 6 = 12", "3x = 18", "x = 6")
    assert example.attempt == tuple(WRONG.splitlines())
    assert Entry.objects.first().action.startswith("Exported 1 correction")


@pytest.mark.parametrize(
    "signature", ["By José", "MUNOZ", "zoe helped me", "Okafor-Reyes", "me@home.example"]
)
def test_work_that_names_a_student_is_left_out(export, signature):
    (example,) = export([f"{WRONG}\n{signature}", f"{WRONG}\nAll done"])
    assert example.attempt[-1] == "All done"


@pytest.mark.parametrize(("character", "exported"), [("Amara", 1), ("Zoe O'Neill", 0)])
def test_a_problem_may_share_a_first_name_but_not_a_whole_one(
    export, assignment, character, exported
):
    text = f"{character} has 6 boxes of 5 pens. How many pens?"
    assignment.paper.problems.filter(label="1").update(text=text, answer="30")
    assert len(export([f"{character} has 6 * 5 = 35 pens."])) == exported
