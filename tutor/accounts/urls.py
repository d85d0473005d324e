from django.contrib.auth.views import LogoutView
from django.urls import path

from tutor.accounts import administering, views

urlpatterns = [
    path("welcome/", views.welcome, name="welcome"),
    path("sign-in/", views.sign_in, name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("password/", views.ChangePassword.as_view(), name="change-password"),
    path("password/<uidb64>/<token>/", views.SetPassword.as_view(), name="set-password"),
    path("school/", administering.teachers, name="teachers"),
    path("school/teachers/<int:pk>/", administering.edit_teacher, name="edit-teacher"),
    path("school/teachers/<int:pk>/reset/", administering.reset_password, name="reset-password"),
    path("school/teachers/<int:pk>/link/", administering.show_link, name="password-link"),
]
