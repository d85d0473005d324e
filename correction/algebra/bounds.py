"""The ways a calculation can end without a value, and the clock that stops a runaway."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_deadline = ContextVar("deadline", default=float("inf"))
_turn = threading.RLock()


class NoValueError(Exception):
    """Either of the two below."""


class UndefinedError(NoValueError):
    """Mathematics gives this no value: 1/0, √-1."""


class UndecidedError(NoValueError):
    """This may well have a value, but it is too large, or of a kind that is not worked out here."""


class OutOfTimeError(Exception):
    """The time limit has passed."""


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Threads take turns, so that one's clock does not run while Python is busy with another."""
    with _turn:
        token = _deadline.set(time.monotonic() + seconds)
        try:
            yield
        finally:
            _deadline.reset(token)


def check_clock() -> None:
    if time.monotonic() > _deadline.get():
        raise OutOfTimeError
