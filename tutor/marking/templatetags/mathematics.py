from collections.abc import Sequence

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

import correction

register = template.Library()


@register.filter
def typeset(text: str, marked: Sequence[tuple[int, int]] = ()) -> SafeString:
    """The text, escaped, with its mathematics ready for static/typeset.js."""
    pieces = correction.typeset(text, marked=marked)
    return format_html_join("", "{}", ((_html(piece),) for piece in pieces))


@register.filter
def typeset_lines(text: str) -> SafeString:
    lines = ((typeset(line),) for line in text.splitlines())
    return format_html_join(mark_safe("<br>"), "{}", lines)


def _html(piece: correction.Piece) -> SafeString:
    if piece.latex is not None:
        return format_html('<span data-latex="{}">{}</span>', piece.latex, piece.text)
    return format_html('<mark class="changed">{}</mark>' if piece.marked else "{}", piece.text)
