"""How a test process runs, and a small class for the app's tests."""

import gc
import os

import pytest

import correction

# Test processes outnumber the cores, so torch's threads would only wait for each other.
os.environ["OMP_NUM_THREADS"] = "1"


_FOUND = {}


def pytest_collection_finish():
    """Spare every garbage collection a walk through Django, SymPy and torch."""
    gc.freeze()


@pytest.fixture(autouse=True)
def lasting_connection(monkeypatch):
    """A task lets go of the database while it waits for a model. That must not end the transaction
    that a test runs in. SQLite's is in memory, and is never closed."""
    from django.db import connection, connections

    if connection.vendor == "postgresql":
        database = connections["default"]
        close = database.close
        monkeypatch.setattr(database, "close", lambda: database.in_atomic_block or close())


@pytest.fixture
def teacher(django_user_model, client):
    """Signed in on `client`."""
    teacher = django_user_model.objects.create_user("ms-okafor")
    client.force_login(teacher)
    return teacher


@pytest.fixture
def remembering_engine(monkeypatch):
    """The real engine, asked once for each input, since many tests hand in the same work."""
    correct = correction.correct

    def remembered(problem, steps, **evidence):
        if evidence.get("model"):
            return correct(problem, steps, **evidence)
        if (key := repr((problem, steps, evidence))) not in _FOUND or _FOUND[key].timed_out:
            _FOUND[key] = correct(problem, steps, **evidence)
        return _FOUND[key]

    monkeypatch.setattr(correction, "correct", remembered)


@pytest.fixture
def school_class(teacher, remembering_engine):
    return teacher.classes.create(name="9B")


@pytest.fixture
def assignment(school_class):
    """Two problems, set to three students."""
    from tutor.assignments.models import Paper
    from tutor.classes.models import Student

    for number, name in enumerate(["José Muñoz", "Zoë O'Neill", "Amara Okafor-Reyes"], start=1):
        student = Student.objects.create(
            name=name, school_id=f"00{number}", email=f"pupil{number}@school.example"
        )
        school_class.enrolments.create(student=student)
    paper = Paper.objects.create(title="Homework")
    paper.problems.create(position=1, label="1", text="Solve 3(x - 2) = 12", answer="x = 6")
    paper.problems.create(position=2, label="2", text="Solve -2x + 1 < 7", answer="x > -3")
    return school_class.assignments.create(paper=paper)


@pytest.fixture
def submit(assignment):
    """Hand in a solution, which then waits to be corrected."""
    from tutor.marking.hand_in import WrittenSolution, hand_in

    def submit(text, student="José", problem="1"):
        author = assignment.school_class.current_students().get(name__startswith=student)
        work = WrittenSolution(author, assignment.paper.problems.get(label=problem), text)
        return hand_in(assignment, [work])[0]

    return submit


@pytest.fixture
def administrator(teacher):
    teacher.is_administrator = True
    teacher.save()
    return teacher


@pytest.fixture
def colleague(django_user_model):
    """With a `client` of their own."""
    from django.test import Client

    colleague = django_user_model.objects.create_user("mr-lund", password="slate and sponge")
    colleague.client = Client()
    colleague.client.force_login(colleague)
    return colleague
