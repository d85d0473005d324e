import pytest

from tests.analytics.known import TODAY, Dashboard, enrol, set_work
from tests.helpers import run_jobs


@pytest.fixture
def dashboard(client, school_class):
    enrol(school_class)
    return Dashboard(client, school_class)


@pytest.fixture
def today(dashboard, school_class):
    assignment = set_work(school_class, "Today", 20, TODAY)
    run_jobs()
    return assignment


@pytest.fixture
def override(today, teacher):
    from tutor.review.amending import Amendment
    from tutor.review.deciding import decide

    def override(student, problem, *amendment):
        work = today.submissions.get(student__name__startswith=student, problem__label=problem)
        decide([work], teacher, Amendment(*amendment))

    return override
