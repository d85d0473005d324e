from collections.abc import Callable
from typing import Any

from csp.constants import SELF, UNSAFE_INLINE
from csp.decorators import csp_update
from django.urls import path

from analytics import views

# Plotly styles its charts inline. Scripts stay as restricted as on every other page.
with_charts: Callable[..., Any] = csp_update(
    {"style-src": [SELF, UNSAFE_INLINE], "img-src": [SELF, "data:"]}
)

PAGES = {
    "": ("dashboard", views.show_reteach),
    "projector/": ("dashboard-projector", views.show_projector),
    "question/": ("dashboard-question", views.edit_question),
    "starter/": ("dashboard-starter", views.show_starter),
    "problems/": ("dashboard-problems", views.show_problems),
    "kinds/": ("dashboard-kinds", views.show_kinds),
    "students/": ("dashboard-students", views.show_students),
    "student/": ("dashboard-student", views.show_student),
    "trends/": ("dashboard-trends", views.show_trends),
    "compare/": ("dashboard-compare", views.show_comparison),
    "solutions/": ("dashboard-solutions", views.show_solutions),
}
urlpatterns = [
    path(f"classes/<int:pk>/dashboard/{rest}", with_charts(view), name=name)
    for rest, (name, view) in PAGES.items()
]
