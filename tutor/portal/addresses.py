"""Where students are to be sent."""

from dataclasses import dataclass

import segno
from django.conf import settings
from django.http import HttpRequest
from django.utils.safestring import SafeString, mark_safe

from tutor.portal.models import Opening
from tutor.portal.visits import PATH


@dataclass(frozen=True)
class Address:
    door: str
    is_local: bool
    """Whether only the teacher's own computer can open it."""
    short_code: str = ""

    @property
    def link(self) -> str:
        return f"{self.door}{self.short_code}/"

    @property
    def to_type(self) -> str:
        """The students' own listener needs no path."""
        site = self.door.removesuffix(PATH)
        return (
            site if site == settings.SHARED_URL else f"{site.removeprefix('https://')}{PATH[:-1]}"
        )

    @property
    def qr(self) -> SafeString:
        code = segno.make(self.link, error="m", micro=False)
        return mark_safe(code.svg_inline(omitsize=True, light="#fff"))


def address_for(request: HttpRequest, opening: Opening | None = None) -> Address:
    site = settings.SITE_URL or settings.SHARED_URL
    door = f"{site}{PATH}" if site else request.build_absolute_uri(PATH)
    return Address(door, not site, opening.short_code if opening else "")
