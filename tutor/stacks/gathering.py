"""A worksheet has no codes, so only their order can say which pages are one student's."""

import re
from collections.abc import Sequence

from tutor.scans.models import Page
from tutor.stacks.models import Booklet, Box, Layout
from tutor.stacks.placing import new_scan


def runs_in(numbers: Sequence[int | None], length: int) -> list[range]:
    """The places of each whole, unbroken copy. There are none unless nearly all that could be
    recognised is in order, or in reverse."""
    for order in (list(range(1, length + 1)), list(range(length, 0, -1))):
        starts = [at for at in range(len(numbers)) if list(numbers[at : at + length]) == order]
        starts = _plain_pairs(numbers, order, starts) if length == 2 else starts
        unbroken = max(len(numbers) - length * numbers.count(None), len(numbers) / 2)
        if len(starts) * length >= 0.8 * unbroken:
            return [range(at, at + length) for at in starts]
    return []


def _plain_pairs(numbers: Sequence[int | None], order: list[int], starts: list[int]) -> list[int]:
    """With two pages, the end of one copy and the start of the next look like a copy in reverse.

    If no page seems to be missing, the pairs are counted off from the top. Otherwise both ends
    must be in order, and a stretch that could be of sheets turned over is left alone.
    """
    if len(numbers) % 2 == 0 and all(map(_can_be_a_copy, numbers[::2], numbers[1::2])):
        return [at for at in starts if at % 2 == 0]
    if not (starts and starts[0] == 0 and starts[-1] + 2 == len(numbers)):
        return []
    letters = "".join({order[0]: "a", order[1]: "b"}.get(each or 0, "?") for each in numbers)
    turned = [range(*x.span()) for x in re.finditer("(?<=b)b[a?]([b?][a?])*(?=a)", letters)]
    return [at for at in starts if not any(at in each for each in turned)]


def _can_be_a_copy(first: int | None, second: int | None) -> bool:
    return first is None or first != second


def gather(layout: Layout, keys: Sequence[int | None]) -> None:
    """`keys` are of a stack's pages, in order, with None for each that was not placed."""
    names = layout.boxes.filter(kind=Box.Kind.NAME).count()
    if layout.page_count in (1, names):  # A name on every page is surer than any order.
        return
    pages = Page.objects.filter(scan__student=None).in_bulk(filter(None, keys))
    in_order = [pages.get(key or 0) for key in keys]
    for run in runs_in([page.number if page else None for page in in_order], layout.page_count):
        first, *others = (page for at in run if (page := in_order[at]))
        for page in others:
            emptied = page.scan
            Page.objects.filter(pk=page.pk).update(scan=first.scan)
            Booklet.objects.filter(scan=emptied).delete()
            emptied.delete()


def separate(booklet: Booklet) -> None:
    """For a copy that has no name yet, and turns out not to be one student's."""
    for page in Page.objects.filter(scan__booklet=booklet).order_by("number")[1:]:
        page.scan = new_scan(booklet.layout.booklets.create())
        page.save(update_fields=["scan"])
