from django.http import HttpResponse
from django.views.decorators.cache import cache_control

from tutor.access import own_picture
from tutor.pages import TeacherRequest


@cache_control(private=True, no_cache=True)
def show_picture(request: TeacherRequest, pk: int) -> HttpResponse:
    return HttpResponse(own_picture(request, pk).read(), content_type="image/jpeg")
