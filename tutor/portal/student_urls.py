from collections.abc import Callable
from typing import Any

from csp.constants import SELF, UNSAFE_INLINE
from csp.decorators import csp_update
from django.urls import path, register_converter
from django.urls.converters import StringConverter

from tutor.portal import door, student_views
from tutor.portal.models import SHORT_LENGTH, Draft


class ShortCode(StringConverter):
    regex = f"[0-9A-Za-z]{{{SHORT_LENGTH}}}"


class DraftKind(StringConverter):
    regex = "|".join(Draft.Kind.values)


register_converter(ShortCode, "short")
register_converter(DraftKind, "draft")

handler400 = handler404 = "tutor.portal.door.not_found"
handler500 = "tutor.faults.server_error"

# MathLive styles its fields inline. Scripts stay as restricted as on every other page.
with_keyboard: Callable[..., Any] = csp_update({"style-src": [SELF, UNSAFE_INLINE]})

WORK, PROBLEM = "s/<short:short>/", "s/<short:short>/<int:problem>/"
urlpatterns = [
    path("", door.to_the_door, name="root"),
    path("s/", student_views.show_home, name="student-home"),
    path("s/in/", door.enter, name="enter"),
    path("s/out/", door.sign_out, name="leave"),
    path("s/leaving/", door.leave_page, name="leaving"),
    path("s/here/", student_views.stay, name="stay"),
    path(WORK, with_keyboard(student_views.show_work), name="work"),
    path(f"{WORK}in/", door.enter, name="enter-for"),
    path(f"{WORK}hand-in/", student_views.hand_in, name="hand-in"),
    path(PROBLEM, student_views.show_task, name="task"),
    path(f"{PROBLEM}<draft:kind>/save/", student_views.save, name="save"),
    path(f"{PROBLEM}<draft:kind>/send/", student_views.send, name="send"),
    path(f"{PROBLEM}photo/", student_views.change_photo, name="photo"),
    path(f"{PROBLEM}pages/<int:pk>/", student_views.show_page, name="own-page"),
    path(f"{PROBLEM}handwriting/", student_views.show_handwriting, name="handwriting"),
    path(f"{PROBLEM}pictures/<int:pk>/", student_views.show_picture, name="diagram"),
]
