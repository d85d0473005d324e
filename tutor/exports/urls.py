from django.urls import path

from tutor.exports import views

urlpatterns = [path("assignments/<int:pk>/hand-back/", views.hand_back, name="hand-back")]
