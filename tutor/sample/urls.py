from django.urls import path

from tutor.sample import views

urlpatterns = [path("sample/", views.try_sample, name="try-sample")]
