import pytest
from django.core.cache import caches

from tests.tutor.portal.pupil import Pupil
from tutor.portal.models import Opening


@pytest.fixture(autouse=True)
def fresh_rates(monkeypatch):
    """No stretch of time ends during a test."""
    caches["rates"].clear()
    monkeypatch.setattr("tutor.portal.refusals.time", lambda: 0)


@pytest.fixture
def opening(assignment):
    return Opening.objects.create(assignment=assignment, takes_work=True)


@pytest.fixture
def jose(opening):
    return Pupil(opening, "José").enter()


@pytest.fixture
def zoe(opening):
    return Pupil(opening, "Zoë").enter()
