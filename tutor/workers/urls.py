from django.urls import path

from tutor.workers import views

urlpatterns = [
    path("health/", views.health, name="health"),
    path("status/", views.status, name="status"),
]
