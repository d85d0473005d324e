"""Addresses that let their holder in. Stepmend sends no email, so a person passes them on."""

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.http import HttpRequest
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_encode

from tutor.accounts.models import Teacher


def welcome_key() -> str:
    """Where other computers can visit, being first is not enough to become the administrator."""
    return salted_hmac(__name__, "welcome").hexdigest() if settings.SITE_URL else ""


def welcome_link() -> str | None:
    if Teacher.objects.exists() or not welcome_key():
        return None
    return f"{settings.SITE_URL}{reverse('welcome', query={'key': welcome_key()})}"


def password_link(request: HttpRequest, teacher: Teacher) -> str:
    """It works until the password is next chosen or reset."""
    uid = urlsafe_base64_encode(str(teacher.pk).encode())
    path = reverse("set-password", args=[uid, default_token_generator.make_token(teacher)])
    return settings.SITE_URL + path if settings.SITE_URL else request.build_absolute_uri(path)
