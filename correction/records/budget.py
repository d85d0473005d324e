"""What stops the engine: a count of its work, and as a last resort, a clock.

What is charged never depends on what a cache holds, so the same input always spends the same
amount. For that, a cached function whose insides are charged opens a budget of its own.
"""

import threading
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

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
    work: int
    deadline: float
    paid: set[Hashable] = field(default_factory=set)


_account: ContextVar[_Account | None] = ContextVar("account", default=None)
_turn = threading.RLock()


@contextmanager
def budget(work: int = WORK) -> Iterator[Callable[[], int]]:
    """Gives a function that says how much has been spent.

    Threads take turns, so that one's clock does not run while Python is busy with another.
    """
    with _turn:
        outer = _account.get()
        account = _Account(work, outer.deadline if outer else time.monotonic() + SECONDS)
        token = _account.set(account)
        try:
            yield lambda: work - account.work
        finally:
            _account.reset(token)


def spend(work: int, once_for: Hashable = None) -> None:
    """Work that is cached is charged `once_for` its key, whether or not the cache had it."""
    account = _account.get()
    if account and (once_for is None or once_for not in account.paid):
        account.paid.add(once_for)
        account.work -= work
        if account.work < 0:
            raise OutOfWorkError
    check_clock()


def check_clock() -> None:
    if (account := _account.get()) and time.monotonic() > account.deadline:
        raise OutOfTimeError
