"""Stepmend as real processes, and a look into its database from outside."""

import os
import re
import signal
import sqlite3
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

import psycopg

ROOT = Path(__file__).parent.parent
MANAGE = (sys.executable, str(ROOT / "manage.py"))


@dataclass
class Deployment:
    """It is given no storage but that of `settings`. Leaving it kills every process."""

    folder: Path
    settings: dict[str, str] = field(default_factory=dict)
    command: Sequence[str | Path] = MANAGE
    processes: list[subprocess.Popen[str]] = field(default_factory=list)
    url: str = ""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()

    @property
    def environment(self) -> dict[str, str]:
        own = {"DATABASE_URL": "", "REDIS_URL": "", "STEPMEND_DATA_DIR": str(self.folder / "data")}
        return os.environ | own | self.settings

    @property
    def log(self) -> Path:
        return self.folder / "log"

    def launch(self, *arguments: str, **settings: str) -> subprocess.Popen[str]:
        """In a process group of its own, as a terminal would. It returns once that is running."""
        with self.log.open("a") as log:
            process = subprocess.Popen(
                [*self.command, *arguments],
                cwd=self.folder,
                env=self.environment | settings,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
                start_new_session=True,
            )
        self.processes.append(process)
        said = process.stdout.readline() if process.stdout else ""
        assert "is running" in said, self.log.read_text()
        if address := re.search(r"http://\S+", said):
            self.url = address[0]
        return process

    def run(self, *arguments: str | Path) -> subprocess.CompletedProcess[str]:
        command = [*self.command, *arguments]
        return subprocess.run(command, env=self.environment, capture_output=True, text=True)

    def kill(self) -> None:
        while self.processes:
            process = self.processes.pop()
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.communicate()

    def workers(self) -> list[int]:
        parents = ",".join(str(each.pid) for each in self.processes)
        found = subprocess.run(["pgrep", "-P", parents, "-f", "spawn_main"], capture_output=True)
        return [int(pid) for pid in found.stdout.split()]

    def rows(self, query: str) -> list[tuple[Any, ...]]:
        url, file = self.settings.get("DATABASE_URL"), self.folder / "data/stepmend.sqlite3"
        connection: Any = psycopg.connect(url) if url else sqlite3.connect(file, timeout=30)
        with closing(connection):
            cursor = connection.execute(query)
            found = cursor.fetchall() if cursor.description else []
            connection.commit()
            return found

    def count(self, rows: str) -> int:
        return int(self.rows(f"SELECT count(*) FROM {rows}")[0][0])

    def is_idle(self) -> bool:
        return not self.count("marking_job WHERE state != 'failed'")


def wait_until(condition: Callable[[], object], seconds: float = 90) -> None:
    end = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > end:
            raise TimeoutError(condition)
        time.sleep(0.2)
