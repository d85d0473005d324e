from django.urls import path

from tutor.assignments import paper_views, views

_PROBLEM = "assignments/<int:pk>/problems/<int:problem_pk>"

urlpatterns = [
    path("classes/<int:pk>/assignments/new/", views.new_assignment, name="new-assignment"),
    path("assignments/<int:pk>/edit/", views.edit_assignment, name="edit-assignment"),
    path("assignments/<int:pk>/set/", views.set_again, name="set-again"),
    path("assignments/<int:pk>/delete/", views.delete_assignment, name="delete-assignment"),
    path("assignments/<int:pk>/problems/new/", views.new_problem, name="new-problem"),
    path("assignments/<int:pk>/problems/earlier/", paper_views.add_earlier, name="add-earlier"),
    path("assignments/<int:pk>/readiness/", paper_views.show_readiness, name="readiness"),
    path(f"{_PROBLEM}/edit/", views.edit_problem, name="edit-problem"),
    path(f"{_PROBLEM}/move/", views.move_problem, name="move-problem"),
    path(f"{_PROBLEM}/delete/", views.delete_problem, name="delete-problem"),
]
