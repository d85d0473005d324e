"""Putting a student's attempts in order, whichever way round their dates are written."""

from collections.abc import Sequence
from datetime import datetime

from dateutil.parser import parse


def in_order(times: Sequence[str]) -> list[int] | None:
    """Their indices, earliest first. None if that hangs on whether 5/10 is in May or October."""
    places = list(range(len(times)))
    if len(set(times)) == 1 or not all(times):
        return places
    try:
        readings = [[_moment(time, day_first) for time in times] for day_first in (True, False)]
    except (OverflowError, ValueError):
        return None
    orders = [sorted(places, key=moments.__getitem__) for moments in readings]
    # Forms add each response at the end, so an order that agrees with the file's is the one.
    return orders[0] if orders[0] == orders[1] else places if places in orders else None


def _moment(text: str, day_first: bool) -> datetime:
    return parse(text[:60], dayfirst=day_first and not text[:4].isdecimal(), ignoretz=True)
