from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from tutor.pages import TeacherRequest
from tutor.sample.load import sample_assignment


@require_POST
def try_sample(request: TeacherRequest) -> HttpResponse:
    return redirect(sample_assignment(request.user))
