"""What stops the engine: a count of its work, and as a last resort, a clock.

Work is charged only where no cache can spare it, so the same input always spends the same amount.
A cached function that would be charged opens a budget of its own.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

WORK = 120_000
"""For each of checking, searching and explaining. A unit is about one node of one tree."""
SECONDS = 10
"""Far more than that work takes. Four stages of it still fit in a worker's lease."""


class StoppedError(Exception):
    """Either of the two below."""


class OutOfWorkError(StoppedError):
    """The budget is spent. It would be on any machine, so what was found by then stands."""


class OutOfTimeError(StoppedError):
    """The clock ran out first. Another try may get further, so nothing that was found stands."""


@dataclass
class _Account:
    work: float
    deadline: float


_account: ContextVar[_Account | None] = ContextVar("account", default=None)
_turn = threading.RLock()


@contextmanager
def budget() -> Iterator[None]:
    """Threads take turns, so that one's clock does not run while Python is busy with another."""
    with _turn:
        outer = _account.get()
        token = _account.set(
            _Account(WORK, outer.deadline if outer else time.monotonic() + SECONDS)
        )
        try:
            yield
        finally:
            _account.reset(token)


def spend(work: int) -> None:
    if account := _account.get():
        account.work -= work
        if account.work < 0:
            raise OutOfWorkError
    check_clock()


def check_clock() -> None:
    if (account := _account.get()) and time.monotonic() > account.deadline:
        raise OutOfTimeError
