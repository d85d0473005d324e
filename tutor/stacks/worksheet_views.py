from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from tutor.access import own_assignment
from tutor.intake.files.uploads import received
from tutor.intake.troubles import UnreadableError
from tutor.pages import TeacherRequest, bound
from tutor.stacks import drawing, uploads


@require_POST
def set_blank(request: TeacherRequest, pk: int) -> HttpResponse:
    assignment, files = own_assignment(request, pk), request.FILES.getlist("files")
    try:
        sent = received((each.name or "", each) for each in uploads.in_order(files))
        drawing.set_blank(assignment, [x for each in sent for x in uploads.pictures_in(each)])
    except UnreadableError as error:
        messages.warning(request, f"Nothing was changed. {error}")
        return redirect("on-paper", pk)
    return redirect("draw-boxes", pk)


def draw_boxes(request: TeacherRequest, pk: int) -> HttpResponse:
    assignment = own_assignment(request, pk)
    with transaction.atomic():
        assignment.paper.take_turn()
        if not (layout := assignment.layouts.filter(is_drawn=True).first()):
            return redirect("on-paper", pk)
        if (form := bound(drawing.BoxesForm, request, layout=layout)).is_valid():
            form.save()
            messages.success(request, "Saved the boxes.")
            return redirect("on-paper", pk)
    context = {"assignment": assignment, "layout": layout, "form": form}
    return render(request, "stacks/boxes.html", context)
