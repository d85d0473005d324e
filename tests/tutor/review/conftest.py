import pytest
from django.urls import reverse

from tests.helpers import run_jobs
from tests.tutor.review.deciding import WRONG, fresh
from tutor.assignments.models import Problem


@pytest.fixture
def work(submit):
    """Two with one mistake, one right, and one that cannot be checked."""
    Problem.objects.update(marks=3)
    found = [
        submit(WRONG),
        submit("3(x - 2) = 12\n3x - 2 = 12\nx = 14/3", "Zoë"),
        submit("3x = 18\nx = 6", "Amara"),
        submit("I drew a graph.", "Amara", "2"),
    ]
    run_jobs()
    return list(map(fresh, found))


@pytest.fixture
def wrong_key(assignment, submit):
    text = "There are 14 boxes of 24 pencils, and 36 pencils are lost. How many are left?"
    Problem.objects.filter(label="1").update(text=text, answer="310", marks=3)
    found = [submit("14 × 24 = 336\n336 - 36 = 300", name) for name in ("José", "Zoë", "Amara")]
    run_jobs()
    return found


@pytest.fixture
def desk(assignment):
    return lambda at: reverse("desk", args=[assignment.pk], query={"at": at.pk})


@pytest.fixture
def press(client, assignment):
    return lambda route: client.post(reverse(route, args=[assignment.pk]), follow=True)
