from django.urls import path

from tutor.marking import views

urlpatterns = [
    path("assignments/<int:pk>/", views.show_assignment, name="assignment"),
    path("assignments/<int:pk>/retry/", views.retry, name="retry"),
    path("solutions/<int:pk>/count/", views.count_attempt, name="count-attempt"),
    path("solutions/<int:pk>/delete/", views.delete_solution, name="delete-solution"),
]
