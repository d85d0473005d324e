"""The folder that holds everything Stepmend stores."""

import errno
import os
import secrets
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path


def path() -> Path:
    chosen = os.environ.get("STEPMEND_DATA_DIR") or user_data_path("stepmend", appauthor=False)
    return Path(chosen).expanduser().resolve()


def secret_key() -> str:
    """The key that signs sessions. It is empty until the folder has been prepared."""
    file = _key_file()
    return file.read_text(encoding="ascii").strip() if file.is_file() else ""


def prepare() -> None:
    """Make the folder and its secret key, readable by this user alone."""
    try:
        path().mkdir(mode=0o700, parents=True, exist_ok=True)
        if not secret_key():
            _key_file().touch(mode=0o600)
            _key_file().write_text(secrets.token_urlsafe(50), encoding="ascii")
    except OSError as error:
        if error.errno == errno.ENOSPC:
            _key_file().unlink(missing_ok=True)  # It was only being written because it was empty.
        raise ImproperlyConfigured(
            f"Stepmend cannot keep its data in {path()}: {error.strerror}. "
            "Set STEPMEND_DATA_DIR to a folder that you can write to."
        ) from error


def _key_file() -> Path:
    return path() / "secret-key"
