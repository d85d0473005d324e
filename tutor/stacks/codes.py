"""What a page's QR code says: SM1, the booklet's token and the page's number, and nothing else."""

import re
import secrets
from collections.abc import Iterable

_CODE = re.compile(r"SM1([0-9A-Z]{12})(\d{3})")


def new_token() -> str:
    """Its start is printed for the student to see, so it has no vowels to spell a word with."""
    return "".join(secrets.choice("23456789BCDFGHJKLMNPQRSTVWXZ") for _ in range(12))


def code_for(token: str, number: int) -> str:
    return f"SM1{token}{number:03}"


def pages_named(codes: Iterable[str]) -> set[tuple[str, int]]:
    return {(found[1], int(found[2])) for code in codes if (found := _CODE.fullmatch(code))}
