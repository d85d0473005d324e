from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST

from tutor.access import own_blank, own_cutout, own_leftover, own_page
from tutor.pages import TeacherRequest
from tutor.stacks import pictures
from tutor.stacks.models import Cutout

private = cache_control(private=True, no_cache=True)


@private
def show_cutout(request: TeacherRequest, pk: int) -> HttpResponse:
    cutout = own_cutout(request, pk)
    pin = cutout.pin if "pinned" in request.GET else None
    return _jpeg(pictures.picture_of(cutout, request.GET.get("box"), pin))


@require_POST
def let_class_see(request: TeacherRequest, pk: int) -> HttpResponse:
    Cutout.objects.filter(pk=own_cutout(request, pk).pk).update(is_for_class="yes" in request.POST)
    back = request.POST.get("back", "")
    is_ours = back.startswith("/") and url_has_allowed_host_and_scheme(back, None)
    return redirect(back if is_ours else "home")


@private
def show_name(request: TeacherRequest, pk: int) -> HttpResponse:
    return _jpeg(pictures.name_on(own_page(request, pk)))


@private
def show_nameless(request: TeacherRequest, pk: int) -> HttpResponse:
    return _jpeg(pictures.nameless_page(own_page(request, pk)))


@private
def show_blank(request: TeacherRequest, pk: int) -> HttpResponse:
    return _jpeg(own_blank(request, pk).read())


@private
def show_leftover(request: TeacherRequest, pk: int) -> HttpResponse:
    if not (leftover := own_leftover(request, pk)).image:
        raise Http404
    return _jpeg(leftover.read())


def _jpeg(content: bytes) -> HttpResponse:
    return HttpResponse(content, content_type="image/jpeg")
