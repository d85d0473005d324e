import json
import os
import subprocess

import pytest

from benchmarks.deployment import MANAGE
from tests.helpers import FILES

ROW = {"id": "é", "problem": "Work out 3 × 4", "steps": ["3 × 4 = 13"]}


@pytest.fixture
def run(tmp_path):
    """Run a command where only ASCII is expected, and check that it stores nothing."""

    def run(*arguments, given=""):
        settings = {"STEPMEND_DATA_DIR": str(tmp_path / "data"), "PYTHONIOENCODING": "ascii"}
        done = subprocess.run(
            [*MANAGE, *arguments],
            input=given,
            env=os.environ | settings,
            capture_output=True,
            encoding="utf-8",
        )
        assert not (tmp_path / "data").exists()
        assert "Traceback" not in done.stderr
        return done

    return run


def test_correct_prints_a_line_for_each_row_in_order(run):
    done = run("correct", "--model", "none", "-", given=f"not json\n{json.dumps(ROW)}\n")
    refused, mended = map(json.loads, done.stdout.splitlines())
    assert refused["status"] == "refused"
    assert (mended["id"], mended["correction"][0]["text"]) == ("é", "3 × 4 = 12")
    assert (done.returncode, done.stderr) == (0, "Done: 2 rows.\n")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["correct", "missing.jsonl"], "missing.jsonl cannot be read"),
        (["correct", "--model", "ftp://somewhere", "-"], "A model is none, a URL"),
        (["evaluate", FILES / "plain.csv"], "Line 1 is not valid JSON"),
        (["evaluate", "--method", "direct", "-"], "needs a model"),
        (["preview", "work", FILES / "plain.csv"], "No header row"),
    ],
)
def test_a_command_that_cannot_run_says_why(run, arguments, message):
    done = run(*arguments)
    assert (done.returncode, done.stdout) == (1, "")
    assert message in done.stderr


def test_preview_prints_a_rosters_rows(run):
    done = run("preview", "roster", FILES / "moodle-participants.csv")
    assert json.loads(done.stdout.splitlines()[0]) == {
        "name": "José Muñoz",
        "student_id": None,
        "email": "pupil00123@school.example",
        "section": "Group A",
    }


def test_preview_reports_bad_rows_apart(run):
    done = run("preview", "work", "-", given="student,problem,solution\n,1,x\nAl,1,x = 6")
    assert json.loads(done.stdout) == {"student": "Al", "problem": "1", "text": "x = 6"}
    assert done.stderr == "Row 2 would be left out. It names no student.\n"
