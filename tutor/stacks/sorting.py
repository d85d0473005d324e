"""A worker's turn at a stack. Each turn is short, so that solutions are checked in between."""

import logging
import time
from functools import partial
from hashlib import sha256

import cv2
from django.db import transaction

from tutor import leases
from tutor.files import jpeg
from tutor.intake.files.pictures import Picture
from tutor.scans.models import Page
from tutor.stacks import placing
from tutor.stacks.gathering import gather
from tutor.stacks.models import Booklet, Fate, Leftover, Stack
from tutor.stacks.queueing import LEASE, sweep
from tutor.stacks.recognising import Found, Recogniser
from tutor.stacks.uploads import pages_left

logger = logging.getLogger(__name__)

TURN_SECONDS = 5
State, Reason = Stack.State, Leftover.Reason


def run(stack_id: int) -> None:
    row = Stack.objects.filter(pk=stack_id).select_related("assignment__paper")
    if not (stack := leases.claim(row, State.QUEUED, LEASE)):
        return
    recogniser, ends = Recogniser(stack.assignment), time.monotonic() + TURN_SECONDS
    try:
        for source, picture in pages_left(stack):
            digest, found = sha256(picture.origin.encode()).hexdigest(), None
            if stack.tries > leases.MAX_TRIES:  # This page keeps ending the workers that try it.
                found, ends = Found(reason=Reason.DAMAGED), 0
            elif not _is_known(stack, digest):
                found = _looked_at(recogniser, picture)
            if not _store(stack, source, digest, found):
                return
            if time.monotonic() > ends:
                break
    except FileNotFoundError:
        trouble = "The worker does not have the uploaded files. It needs the same data folder."
        leases.held(stack).update(state=State.FAILED, trouble=trouble)
        return
    _end_turn(stack)
    sweep()


def _looked_at(recogniser: Recogniser, picture: Picture) -> Found | None:
    try:
        return recogniser.look_at(picture)
    except (cv2.error, ValueError):
        logger.exception("A scanned page could not be looked at.")
        return Found(reason=Reason.DAMAGED)


def _is_known(stack: Stack, digest: str) -> bool:
    pages = Page.objects.filter(scan__booklet__layout__assignment=stack.assignment_id)
    return pages.filter(digest=digest).exists()


@transaction.atomic
def _store(stack: Stack, source: str, digest: str, found: Found | None) -> bool:
    """False if the stack is no longer this worker's."""
    stack.assignment.paper.take_turn()
    if not leases.held(stack).exists():
        return False
    if _is_known(stack, digest):
        stack.fates.append([Fate.KNOWN, None])
    elif found is None:
        stack.fates.append([Fate.BLANK, None])
    else:
        stack.assignment.leftovers.filter(digest=digest).delete()  # It has had another try.
        page = _placed(stack, source, digest, found)
        stack.fates.append([Fate.PLACED, page.pk] if page else [Fate.LEFT, None])
    leases.held(stack).update(fates=stack.fates)
    return True


def _placed(stack: Stack, source: str, digest: str, found: Found) -> Page | None:
    booklet, reason = found.booklet, found.reason
    if booklet and not Booklet.objects.filter(pk=booklet.pk).exists():
        found, booklet, reason = Found(), None, Reason.FOREIGN  # Its student was just deleted.
    if booklet and not reason and placing.page_of(booklet, found.number):
        reason = Reason.REPEATED
    if reason:
        stack.assignment.leftovers.create(
            source=source[-500:],
            reason=reason,
            digest=digest,
            image=jpeg(found.image) if found.image else "",
            is_straight=found.is_straight,
            booklet=booklet,
            number=found.number,
        )
        return None
    assert found.layout
    assert found.number
    booklet = booklet or found.layout.booklets.create()
    booklet.leftovers.filter(number=found.number, reason=Reason.CUT_OFF).delete()
    return placing.place(booklet, found.number, found.image, digest, is_straight=True)


@transaction.atomic
def _end_turn(stack: Stack) -> None:
    stack.assignment.paper.take_turn()
    if len(stack.fates) < stack.total:
        leases.held(stack).update(state=State.OPEN, tries=0)
    elif leases.held(stack).update(state=State.DONE, archive=""):
        for layout in stack.assignment.layouts.filter(is_drawn=True):
            gather(layout, [key for fate, key in stack.fates if fate != Fate.BLANK])
        transaction.on_commit(partial(stack.archive.delete, save=False), robust=True)
