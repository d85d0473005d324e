from django.urls import path

from tutor.intake import views

urlpatterns = [
    path("classes/<int:pk>/roster/", views.import_roster, name="import-roster"),
    path("classes/<int:pk>/work/", views.import_work, name="import-work"),
    path("imports/<int:pk>/undo/", views.undo_import, name="undo-import"),
    path("assignments/<int:pk>/problems/import/", views.import_problems, name="import-problems"),
    path("assignments/<int:pk>/upload/", views.upload_work, name="upload-work"),
    path("assignments/<int:pk>/paste/", views.paste_solution, name="paste-solution"),
]
