"""The web server's sockets: the teachers', and on a laptop another for the students."""

import errno
import socket
import threading
from ipaddress import IPv4Address, IPv4Network
from typing import Any
from wsgiref.types import WSGIApplication

import ifaddr
from django.conf import settings
from django.core.management import CommandError
from waitress.server import BaseWSGIServer, MultiSocketServer, create_server

from tutor.portal.serving import LARGEST_UPLOAD, only_students

LOCAL_NETWORKS = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
"""The likeliest first, since containers and virtual machines tend to take the last."""


def listen(host: str, port: int, host_option: str, port_option: str) -> socket.socket:
    try:
        # Waitress's own socket asks for SO_REUSEADDR, which on Windows would share a busy port.
        return socket.create_server((host, port))
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            advice = f"Check {host_option} and {port_option}."
            raise CommandError(f"{advice} {error.strerror}.") from error
        advice = f"Stepmend may be running already. Choose another with {port_option}."
        raise CommandError(f"Port {port} is not free. {advice}") from error


def server_on(
    listener: socket.socket, application: WSGIApplication, threads: int = 8, **options: Any
) -> BaseWSGIServer | MultiSocketServer:
    """Every student's browser keeps a connection or two open. Windows can watch 512 sockets."""
    options |= {"connection_limit": 500, "channel_timeout": 30, "cleanup_interval": 5}
    return create_server(
        application, sockets=[listener], threads=threads, asyncore_use_poll=True, **options
    )


def serve_students(listener: socket.socket, application: WSGIApplication) -> None:
    """No proxy is trusted here, so Waitress drops every forwarded header."""
    host, port = listener.getsockname()
    settings.ALLOWED_HOSTS.append(host)
    settings.SHARED_URL = f"http://{host}:{port}"
    largest = 2 * LARGEST_UPLOAD  # Up to this, the refusal is in our own words.
    # More threads would only take turns with the one that holds SQLite's lock, and so delay it.
    server = server_on(
        listener, only_students(application), threads=4, max_request_body_size=largest
    )
    threading.Thread(target=server.run, daemon=True).start()


def address_to_share(chosen: str) -> str:
    if chosen:
        try:
            if not IPv4Address(chosen).is_unspecified:
                return chosen
        except ValueError:
            pass
        raise CommandError("After --share, give this computer's address, such as 192.168.1.20.")
    own = [IPv4Address(x.ip) for each in ifaddr.get_adapters() for x in each.ips if x.is_IPv4]
    for address in (each for network in LOCAL_NETWORKS for each in own if each in network):
        return str(address)
    raise CommandError(
        "This computer is not on a local network. Join one, or give its address after --share."
    )
