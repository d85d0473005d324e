"""A Redis and a PostgreSQL of our own, on free local ports, that can be stopped and started."""

import os
import shutil
import socket
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

import psycopg

# PostgreSQL refuses to run as root.
_USER = "postgres" if os.geteuid() == 0 else None


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


@dataclass
class Redis:
    port: int = field(default_factory=free_port)

    @property
    def url(self) -> str:
        return f"redis://127.0.0.1:{self.port}/0"

    def start(self) -> None:
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self._process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        assert any("Ready to accept connections" in line for line in self._process.stdout or ())

    def stop(self) -> None:
        self._process.kill()
        self._process.communicate()


@dataclass
class PostgreSQL:
    folder: str
    port: int = field(default_factory=free_port)

    def new_database(self) -> str:
        server, name = f"postgresql://stepmend@127.0.0.1:{self.port}", f"school_{uuid4().hex}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{server}/{name}"

    def start(self) -> None:
        self.run("pg_ctl", "start", "-l", "log", "-o", f"-h 127.0.0.1 -p {self.port} -k .")

    def stop(self) -> None:
        """As in a power cut."""
        self.run("pg_ctl", "stop", "--mode=immediate")

    def run(self, program: str, *arguments: str) -> None:
        initdb = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
        command = [str(Path(initdb).with_name(program)), "-D", "data", *arguments]
        subprocess.run(command, cwd=self.folder, user=_USER, check=True, stdout=subprocess.DEVNULL)


@contextmanager
def redis_server() -> Iterator[Redis]:
    server = Redis()
    server.start()
    try:
        yield server
    finally:
        server.stop()


@contextmanager
def postgresql_server() -> Iterator[PostgreSQL]:
    with TemporaryDirectory() as folder:
        if _USER:
            shutil.chown(folder, _USER)
        server = PostgreSQL(folder)
        server.run("initdb", "--auth=trust", "--username=stepmend", "--encoding=UTF8", "--no-sync")
        server.start()
        try:
            yield server
        finally:
            server.stop()
