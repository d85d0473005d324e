from django.urls import path

from tutor.language_model import views

urlpatterns = [
    path("school/model/", views.language_model, name="language-model"),
    path("school/model/reach/", views.reach, name="model-reach"),
    path("school/model/preset/", views.preset, name="preset-model"),
    path("school/model/clear-test/", views.clear_trial, name="clear-model-test"),
    path("school/model/disconnect/", views.disconnect, name="disconnect-model"),
]
