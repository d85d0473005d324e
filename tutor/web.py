"""The web application, ready for its first request."""

import gc

from django.core.handlers.wsgi import WSGIHandler
from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

import correction


def application() -> WSGIHandler:
    handler = get_wsgi_application()
    get_resolver().check()  # Imports every view.
    correction.typeset("x = 1")  # Builds the parser.
    # Otherwise a page that makes many objects has the collector walk all of SymPy's as well.
    gc.collect()
    gc.freeze()
    return handler
