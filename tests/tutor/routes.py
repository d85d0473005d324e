"""The teachers' routes."""

from django.urls import URLResolver, get_resolver


def walk(patterns):
    for each in patterns:
        yield from walk(each.url_patterns) if isinstance(each, URLResolver) else [each]


ROUTES = list(walk(get_resolver().url_patterns))
PUBLIC = {"welcome", "sign-in", "sign-out", "set-password", "health"}
