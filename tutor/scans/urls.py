from django.urls import path

from tutor.scans import views

urlpatterns = [
    path("scans/<int:pk>/", views.show_scan, name="scan"),
    path("scans/<int:pk>/split/", views.split_scan, name="split-scan"),
    path("scans/<int:pk>/delete/", views.delete_scan, name="delete-scan"),
    path("pages/<int:pk>/", views.show_page, name="page"),
    path("pages/<int:pk>/turn/", views.turn_page, name="turn-page"),
    path(
        "assignments/<int:pk>/problems/<int:problem_pk>/reading/",
        views.read_lines,
        name="read-lines",
    ),
]
