"""Counts in a sentence."""

from django.template.defaultfilters import pluralize


def counted(**counts: int) -> str:
    """`2 students and 1 problem` for student=2, problem=1. Those that are zero are left out."""
    *first, last = [
        f"{count:,} {noun}{pluralize(count, 'es' if noun.endswith('s') else 's')}"
        for noun, count in counts.items()
        if count
    ] or ["nothing"]
    return f"{', '.join(first)} and {last}" if first else last


def were(count: int, what: str) -> str:
    return f" {count:,} {pluralize(count, 'was,were')} {what}." if count else ""
