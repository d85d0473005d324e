from django.urls import include, path

handler500 = "tutor.faults.server_error"

urlpatterns = [
    path("", include("tutor.accounts.urls")),
    path("", include("tutor.classes.urls")),
    path("", include("tutor.assignments.urls")),
    path("", include("tutor.pictures.urls")),
    path("", include("tutor.printing.urls")),
    path("", include("tutor.intake.urls")),
    path("", include("tutor.marking.urls")),
    path("", include("tutor.review.urls")),
    path("", include("tutor.exports.urls")),
    path("", include("tutor.scans.urls")),
    path("", include("tutor.stacks.urls")),
    path("", include("tutor.by_question.urls")),
    path("", include("tutor.portal.urls")),
    path("", include("tutor.sample.urls")),
    path("", include("tutor.audit.urls")),
    path("", include("tutor.privacy.urls")),
    path("", include("tutor.workers.urls")),
    path("", include("tutor.language_model.urls")),
    path("", include("analytics.urls")),
]
