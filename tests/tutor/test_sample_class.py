from correction import Status
from tests.helpers import run_jobs
from tutor.assignments.models import Problem
from tutor.classes.models import Student
from tutor.marking.models import Job, Result, Submission


def test_the_sample_is_work_to_be_corrected_not_ready_made_results(client, teacher):
    client.post("/sample/")
    assert (Student.objects.count(), Problem.objects.count()) == (25, 19)
    assert Job.objects.count() == Submission.objects.exclude(text="").count() == 461
    assert not Result.objects.exists()


def test_wrong_set_ups_are_mended_with_and_without_a_worked_solution(client, teacher):
    client.post("/sample/")
    Problem.objects.exclude(topic="Word problems").delete()
    run_jobs()
    mended = Result.objects.filter(status=Status.CORRECTED, error_type="logical")
    assert {bool(result.submission.problem.reference) for result in mended} == {True, False}


def test_trying_it_twice_opens_the_same_class(client, teacher):
    assert client.post("/sample/").url == client.post("/sample/").url
    assert teacher.classes.count() == 1
