from io import StringIO

from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from tests.helpers import run_jobs
from tests.tutor.review.deciding import send
from tutor.accounts.models import Teacher
from tutor.classes.models import Student
from tutor.intake.formats.people import Person
from tutor.intake.plans.matching import Register
from tutor.marking.models import Decision, Result


def test_the_migrations_match_the_models(db):
    output = StringIO()
    call_command("makemigrations", dry_run=True, stdout=output)
    assert output.getvalue() == "No changes detected\n"


def test_the_first_releases_students_and_work_open_whole(transactional_db):
    first = [
        ("classes", "0001_initial"),
        ("assignments", "0001_initial"),
        ("marking", "0001_initial"),
    ]
    for app in ("classes", "intake", "accounts"):
        call_command("migrate", app, "zero", verbosity=0)
    MigrationExecutor(connection).migrate(first)
    old = MigrationExecutor(connection).loader.project_state(first).apps
    old.get_model("accounts.Teacher").objects.create(username="ada", is_first=True)
    student = old.get_model("classes.Student").objects.create(name="Pepe", roster_name="José Muñoz")
    paper = old.get_model("assignments.Paper").objects.create(title="Homework")
    school_class = old.get_model("classes.SchoolClass").objects.create(name="9B")
    assignment = paper.assignments.create(school_class=school_class)
    old.get_model("marking.Submission").objects.create(
        assignment=assignment,
        problem=paper.problems.create(label="1"),
        student=student,
        text="x = 6",
    )

    call_command("migrate", verbosity=0)
    found = Register(Student.objects.all()).match(Person("José Muñoz")).student
    assert (found.name, found.submissions.get().text) == ("Pepe", "x = 6")
    assert found.folded_name == "pepe"
    assert Teacher.objects.get().is_administrator


def test_what_was_found_and_decided_before_gains_its_new_columns(transactional_db, submit, client):
    submission = submit("3x - 2 = 12\n3x = 14\nx = 5")
    run_jobs()
    send(client, submission, marks="0.5")
    grounds = Decision.objects.values("own_hash", "key", "out_of").get()
    stored = Result.objects.get().later_mistakes
    assert stored.startswith("proved,computational")
    call_command("migrate", "marking", "0004", verbosity=0)
    call_command("migrate", verbosity=0)
    assert Result.objects.get().later_mistakes == stored
    assert Decision.objects.values(*grounds).get() == grounds
