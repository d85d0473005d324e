"""Saying no to a student, in words that their page can show as they are."""

import math
from time import time

from django.core.cache import caches


class RefusedError(Exception):
    def __init__(self, message: str, status: int = 409) -> None:
        super().__init__(message)
        self.status = status


class Rate:
    """At most so many in each stretch of time. The counts are in this process's memory."""

    def __init__(self, name: str, most: int, seconds: int, what: str) -> None:
        self._name, self._most, self._seconds, self._what = name, most, seconds, what

    def check(self, who: object) -> None:
        if caches["rates"].get(self._key(who), 0) >= self._most:
            minutes = math.ceil((self._seconds - time() % self._seconds) / 60)
            wait = "a minute" if minutes == 1 else f"{minutes} minutes"
            raise RefusedError(f"{self._what} Try again in {wait}.", 429)

    def count(self, who: object) -> None:
        caches["rates"].add(key := self._key(who), 0, 2 * self._seconds)
        caches["rates"].incr(key)

    def spend(self, who: object) -> None:
        self.check(who)
        self.count(who)

    def _key(self, who: object) -> str:
        return f"{self._name}:{who}:{time() // self._seconds:.0f}"
