"""How far students' work travels to a model. Nothing is looked up, so in doubt it is far."""

import re
from enum import StrEnum
from ipaddress import ip_address
from urllib.parse import urlsplit

from tutor.language_model.kinds import BUILT_IN, HOSTED, OLLAMA

_NEARBY = re.compile(r"[a-z][\w-]*|.+\.(local|internal)")


class Reach(StrEnum):
    MACHINE = "machine"
    NETWORK = "network"
    INTERNET = "internet"


def reach_of(address: str, kind: str = "", name: str = "") -> Reach | None:
    """None until the address can be read."""
    if kind == BUILT_IN or address.startswith("hf:"):
        return Reach.MACHINE
    # Ollama passes on to its makers' servers what is meant for one of its cloud models.
    if kind == HOSTED or (kind == OLLAMA and name.endswith((":cloud", "-cloud"))):
        return Reach.INTERNET
    if not (host := host_of(address)):
        return None
    try:
        number = ip_address(host)
        is_here, is_near = number.is_loopback or number.is_unspecified, number.is_private
    except ValueError:
        is_here, is_near = host.split(".")[-1] == "localhost", bool(_NEARBY.fullmatch(host))
    return Reach.MACHINE if is_here else Reach.NETWORK if is_near else Reach.INTERNET


def host_of(address: str) -> str | None:
    """None for anything but a web address."""
    try:
        parts = urlsplit(address)
        return parts.hostname if parts.scheme in ("http", "https") and parts.port != 0 else None
    except ValueError:
        return None
