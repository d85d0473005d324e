from django.urls import path

from tutor.intake import views

urlpatterns = [
    path("classes/<int:pk>/roster/", views.import_roster, name="import-roster"),
    path("assignments/<int:pk>/upload/", views.upload_work, name="upload-work"),
    path("assignments/<int:pk>/paste/", views.paste_solution, name="paste-solution"),
]
