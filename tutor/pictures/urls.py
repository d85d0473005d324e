from django.urls import path

from tutor.pictures import views

urlpatterns = [path("pictures/<int:pk>/", views.show_picture, name="picture")]
