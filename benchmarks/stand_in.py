"""A stand-in for a model server, which answers as it is told to and counts what is in flight."""

from __future__ import annotations

import json
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

Respond = Callable[[dict[str, Any]], str | tuple[int, bytes]]
"""From a request's JSON to the model's words, or to a status and a whole body."""


class StandIn(ThreadingHTTPServer):
    request_queue_size = 512

    def __init__(self, respond: Respond) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.respond = respond
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.pause_ms = 10
        """How long a client that is refused is told to wait."""
        self.requests: list[dict[str, Any]] = []
        self.changes: list[tuple[float, int]] = []
        """When each request came, with 1, and when it was answered, with -1."""


class _Handler(BaseHTTPRequestHandler):
    server: StandIn

    def do_GET(self) -> None:
        self._send(200, json.dumps({"data": [{"id": "stand-in"}]}).encode())

    def do_POST(self) -> None:
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        request = {**body, "path": self.path, "authorization": self.headers["Authorization"]}
        self.server.requests.append(request)
        self.server.changes.append((time.monotonic(), 1))
        response = self.server.respond(request)
        self.server.changes.append((time.monotonic(), -1))
        self._send(*(_completion(response) if isinstance(response, str) else response))

    def _send(self, status: int, body: bytes) -> None:
        with suppress(ConnectionError):
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(body)))
            self.send_header("Retry-After-Ms", str(self.server.pause_ms))
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *args: Any) -> None:
        pass


def _completion(text: str) -> tuple[int, bytes]:
    choice = {"message": {"content": text}, "finish_reason": "stop"}
    usage = {"prompt_tokens": 100, "completion_tokens": len(text.split())}
    return 200, json.dumps({"choices": [choice], "usage": usage}).encode()


@contextmanager
def stand_in(respond: Respond) -> Iterator[StandIn]:
    with StandIn(respond) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()
