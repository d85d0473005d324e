from django.urls import path

from tutor.audit import views

urlpatterns = [
    path("classes/<int:pk>/log/", views.class_log, name="class-log"),
    path("school/log/", views.school_log, name="school-log"),
]
