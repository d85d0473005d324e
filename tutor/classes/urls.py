from django.urls import path

from tutor.classes import views

urlpatterns = [
    path("", views.home, name="home"),
    path("classes/new/", views.new_class, name="new-class"),
    path("classes/<int:pk>/", views.show_class, name="class"),
    path("classes/<int:pk>/edit/", views.edit_class, name="edit-class"),
    path("classes/<int:pk>/teachers/", views.share_class, name="share-class"),
    path("classes/<int:pk>/delete/", views.delete_class, name="delete-class"),
    path("classes/<int:pk>/students/new/", views.add_student, name="add-student"),
    path("enrolments/<int:pk>/move/", views.move_student, name="move-student"),
    path("enrolments/<int:pk>/merge/", views.merge_student, name="merge-student"),
    path("enrolments/<int:pk>/edit/", views.edit_student, name="edit-student"),
    path("enrolments/<int:pk>/delete/", views.delete_student, name="delete-student"),
]
