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

urlpatterns = [path("classes/<int:pk>/dashboard/", with_charts(views.dashboard), name="dashboard")]
