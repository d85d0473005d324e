from django.urls import path

from tutor.printing import views

urlpatterns = [
    path("assignments/<int:pk>/paper.pdf", views.print_paper, name="print-paper"),
    path("assignments/<int:pk>/scheme.pdf", views.print_scheme, name="print-scheme"),
]
