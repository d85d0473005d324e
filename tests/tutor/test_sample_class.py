from tutor.assignments.models import Problem
from tutor.classes.models import Student
from tutor.marking.models import Job, Result, Submission


def test_the_sample_is_work_to_be_corrected_not_ready_made_results(client, teacher):
    client.post("/sample/")
    assert (Student.objects.count(), Problem.objects.count()) == (25, 6)
    assert Job.objects.count() == Submission.objects.exclude(text="").count() == 146
    assert not Result.objects.exists()


def test_trying_it_twice_opens_the_same_class(client, teacher):
    assert client.post("/sample/").url == client.post("/sample/").url
    assert teacher.classes.count() == 1
