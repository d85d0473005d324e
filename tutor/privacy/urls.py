from django.urls import path

from tutor.privacy import views

urlpatterns = [
    path("enrolments/<int:pk>/export/", views.export_from_own_classes, name="export-student"),
    path("school/students/", views.find_student, name="find-student"),
    path("school/students/<int:pk>/export/", views.export_from_every_class, name="export-all-of"),
    path("school/students/<int:pk>/delete/", views.erase_student, name="erase-student"),
    path("school/old-work/", views.old_work, name="old-work"),
]
