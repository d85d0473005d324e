from django.urls import path

from tutor.review import rule_views, views

urlpatterns = [
    path("assignments/<int:pk>/desk/", views.desk, name="desk"),
    path("assignments/<int:pk>/approve-proved/", views.approve_proved, name="approve-proved"),
    path("assignments/<int:pk>/undo/", views.undo, name="undo"),
    path("solutions/<int:pk>/", views.show_solution, name="solution"),
    path("solutions/<int:pk>/reopen/", views.reopen, name="reopen"),
    path("solutions/<int:pk>/text/", views.edit_text, name="edit-text"),
    path("solutions/<int:pk>/remember/", rule_views.remember, name="remember"),
    path(
        "assignments/<int:pk>/problems/<int:problem_pk>/forget/", rule_views.forget, name="forget"
    ),
]
