import pytest
from django.urls import reverse

from tutor.classes.models import Student
from tutor.marking.models import Submission


@pytest.fixture
def paste(client, assignment):
    fields = {
        "student": Student.objects.first().pk,
        "problem": assignment.paper.problems.first().pk,
    }
    url = reverse("paste-solution", args=[assignment.pk])
    return lambda text: client.post(url, fields | {"text": text})


def test_a_pasted_solution_is_split_into_steps_and_opened(paste):
    response = paste("Divide to get x - 2 = 4. Then add 2.\r\n\r\nx = 6")
    submission = Submission.objects.get()
    assert response.url == submission.get_absolute_url()
    assert submission.steps == ["Divide to get x - 2 = 4.", "Then add 2.", "x = 6"]


def test_a_paste_past_the_limit_is_refused_and_kept(paste):
    page = paste("1" * 20_001).text
    assert "at most 20000 characters" in page
    assert "1" * 20_001 in page
