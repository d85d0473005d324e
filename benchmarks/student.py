"""A student at a running Stepmend, sending what the page's script sends.

It uses `http.client`, since hundreds of these share the cores with the server that they measure.
"""

import json
import re
import time
from http.client import HTTPConnection, RemoteDisconnected
from http.cookies import SimpleCookie
from typing import Any
from urllib.parse import urlencode, urlsplit
from uuid import uuid4


class Student:
    def __init__(self, link: str, code: str) -> None:
        address = urlsplit(link)
        self._connection, self.path = HTTPConnection(address.netloc, timeout=90), address.path
        self._cookies, self._writer = SimpleCookie(), uuid4().hex
        self._code = code
        self._versions: dict[str, int] = {}

    def enter(self) -> None:
        self.ask(f"{self.path}in/")
        self.ask(f"{self.path}in/", {"code": self._code})

    def editors(self, kind: str) -> list[str]:
        """The address of each problem that they can write for."""
        return re.findall(rf'data-save="([^"]+/){kind}/save/"', self.ask(self.path))

    def save(self, problem: str, kind: str, text: str) -> float:
        """Returns the seconds until it was saved and read back."""
        url, start = f"{problem}{kind}/save/", time.perf_counter()
        base = self._versions.get(url, 0)
        change = {"text": text, "base": base, "version": base + 1, "writer": self._writer}
        self._versions[url] = json.loads(self.ask(url, change))["version"]
        return time.perf_counter() - start

    def hand_in(self) -> float:
        seen = re.findall(r'name="seen" value="(\w+)"', self.ask(f"{self.path}hand-in/"))
        start = time.perf_counter()
        self.ask(f"{self.path}hand-in/", {"seen": seen[0]})
        return time.perf_counter() - start

    def retry(self, problem: str, text: str) -> float:
        """Returns the seconds until the page has the verdict."""
        self.save(problem, "retry", text)
        start = time.perf_counter()
        self.ask(f"{problem}retry/send/", {"text": text})
        while "hx-get" in self.ask(problem):
            time.sleep(0.4)
        return time.perf_counter() - start

    def ask(self, path: str, fields: dict[str, Any] | None = None) -> str:
        headers = {"Cookie": "; ".join(f"{x.key}={x.value}" for x in self._cookies.values())}
        if fields is not None:
            headers["X-CSRFToken"] = self._cookies["stepmend_csrf"].value
            headers["Content-Type"] = "application/x-www-form-urlencoded"
        method, body = ("GET", None) if fields is None else ("POST", urlencode(fields).encode())
        try:
            self._connection.request(method, path, body, headers)
            reply = self._connection.getresponse()
        except (RemoteDisconnected, BrokenPipeError):  # It was idle, and a browser would reconnect.
            self._connection.close()
            self._connection.request(method, path, body, headers)
            reply = self._connection.getresponse()
        for cookie in reply.headers.get_all("Set-Cookie", []):
            self._cookies.load(cookie)
        said = reply.read().decode()
        assert reply.status < 400, (path, reply.status, said[:200])
        return said
