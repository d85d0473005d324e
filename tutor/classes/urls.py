from django.urls import path

from tutor.classes import views

urlpatterns = [
    path("", views.home, name="home"),
    path("classes/new/", views.new_class, name="new-class"),
    path("classes/<int:pk>/", views.show_class, name="class"),
    path("classes/<int:pk>/edit/", views.edit_class, name="edit-class"),
    path("classes/<int:pk>/delete/", views.delete_class, name="delete-class"),
    path("enrolments/<int:pk>/edit/", views.edit_student, name="edit-student"),
    path("enrolments/<int:pk>/delete/", views.delete_student, name="delete-student"),
]
