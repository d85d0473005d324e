from collections.abc import Sequence
from functools import lru_cache

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

import correction

register = template.Library()


@register.filter
def typeset(text: str, marked: Sequence[tuple[int, int]] = ()) -> SafeString:
    """The text, escaped, with its mathematics ready for static/typeset.js."""
    return _typeset(text, tuple((start, end) for start, end in marked))


@lru_cache(maxsize=4096)
def _typeset(text: str, marked: tuple[tuple[int, int], ...]) -> SafeString:
    """A class writes the same lines again and again."""
    return as_html(correction.typeset(text, marked=marked))


@register.filter
def as_html(pieces: Sequence[correction.Piece]) -> SafeString:
    return format_html_join("", "{}", ((_html(piece),) for piece in pieces))


@register.filter
def typeset_lines(text: str) -> SafeString:
    lines = ((typeset(line),) for line in text.splitlines())
    return format_html_join(mark_safe("<br>"), "{}", lines)


@register.filter
def as_read(text: str) -> list[tuple[str, correction.Legibility]]:
    """Each step, with what the checks would find in it."""
    steps = correction.split_steps(text[: correction.SOLUTION_CHARACTERS])[
        : correction.SOLUTION_STEPS
    ]
    return [(step, correction.legibility(step)) for step in steps]


def _html(piece: correction.Piece) -> SafeString:
    if piece.latex is not None:
        return format_html('<span data-latex="{}">{}</span>', piece.latex, piece.text)
    return format_html('<mark class="changed">{}</mark>' if piece.marked else "{}", piece.text)
