from django.contrib.auth.views import LogoutView
from django.urls import path

from tutor.accounts import views

urlpatterns = [
    path("welcome/", views.welcome, name="welcome"),
    path("sign-in/", views.sign_in, name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
]
