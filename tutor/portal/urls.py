from django.urls import path

from tutor.portal import code_views, teacher_views

urlpatterns = [
    path("assignments/<int:pk>/online/", teacher_views.show_online, name="online"),
    path("assignments/<int:pk>/online/register/", teacher_views.show_register, name="register"),
    path("assignments/<int:pk>/online/link/", teacher_views.show_link, name="online-link"),
    path("assignments/<int:pk>/online/one/", teacher_views.change_for_one, name="for-one"),
    path("classes/<int:pk>/codes/", code_views.show_codes, name="codes"),
    path("classes/<int:pk>/codes/replace/", code_views.replace_codes, name="replace-codes"),
    path("enrolments/<int:pk>/code/replace/", code_views.replace_code, name="replace-code"),
]
