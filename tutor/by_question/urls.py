from django.urls import path

from tutor.by_question import views

PROBLEM = "assignments/<int:pk>/problems/<int:problem_pk>/"
urlpatterns = [
    path(f"{PROBLEM}wall/", views.show_wall, name="wall"),
    path(f"{PROBLEM}rest/", views.show_the_rest, name="the-rest"),
    path(f"{PROBLEM}undo/", views.undo, name="undo-by-question"),
]
