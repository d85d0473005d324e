"""A model whose replies are kept in a file, so that a slow run can be stopped and repeated."""

from __future__ import annotations

import hashlib
import json
import threading
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from correction.llm.protocol import Model, Reply, Request


class Remembered:
    def __init__(self, model: Model, file: Path) -> None:
        self._model, self._file, self._writing = model, file, threading.Lock()
        rows = map(json.loads, file.read_bytes().splitlines() if file.exists() else ())
        self._replies = {key: Reply(**reply) for key, reply in rows}

    @property
    def name(self) -> str:
        return self._model.name

    def complete(self, requests: Sequence[Request], seconds: float) -> list[Reply]:
        keys = [hashlib.sha256(f"{self.name} {each}".encode()).hexdigest() for each in requests]
        new = {key: x for key, x in zip(keys, requests, strict=True) if key not in self._replies}
        replies = self._model.complete(list(new.values()), seconds) if new else []
        with self._writing, self._file.open("a", encoding="utf-8") as file:
            for key, reply in zip(new, replies, strict=True):
                self._replies[key] = reply
                print(json.dumps([key, asdict(reply)]), file=file)
        return [self._replies[key] for key in keys]
