from django.urls import path

from tutor.review import views

urlpatterns = [
    path("assignments/<int:pk>/desk/", views.desk, name="desk"),
    path("assignments/<int:pk>/approve-proved/", views.approve_proved, name="approve-proved"),
    path("assignments/<int:pk>/undo/", views.undo, name="undo"),
    path("solutions/<int:pk>/", views.show_solution, name="solution"),
    path("solutions/<int:pk>/reopen/", views.reopen, name="reopen"),
    path("solutions/<int:pk>/text/", views.edit_text, name="edit-text"),
]
