"""Settings. STEPMEND_DATA_DIR, DATABASE_URL and REDIS_URL come from the environment."""

import os
from importlib.resources import files
from pathlib import Path
from typing import Any

import dj_database_url
import tzlocal
from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured

from tutor import data_folder
from tutor.intake.files.uploads import MOST_FILES, UPLOAD_BYTES

DATA_DIR = data_folder.path()
SECRET_KEY = data_folder.secret_key()
DEBUG = False
ALLOWED_HOSTS = ["127.0.0.1", "localhost"]
ROOT_URLCONF = "tutor.urls"

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
    "tutor",
    "tutor.accounts",
    "tutor.classes",
    "tutor.assignments",
    "tutor.scans",
    "tutor.marking",
    "tutor.intake",
    "tutor.review",
    "analytics",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]

# Storage


def _database() -> dict[str, Any]:
    if not (url := os.environ.get("DATABASE_URL")):
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": DATA_DIR / "stepmend.sqlite3",
            "OPTIONS": {
                # A deferred transaction that turns into a write fails at once, timeout or not.
                "transaction_mode": "IMMEDIATE",
                "timeout": 30,
                "init_command": "PRAGMA journal_mode=WAL",
            },
        }
    advice = "DATABASE_URL must look like postgresql://user:password@host:5432/name."
    if not url.startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured(advice)
    try:
        return dict(dj_database_url.parse(url))
    except ValueError:
        raise ImproperlyConfigured(advice) from None


DATABASES = {"default": _database()}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
MEDIA_ROOT = DATA_DIR / "files"
# A pasted table may be as large as an uploaded one.
DATA_UPLOAD_MAX_MEMORY_SIZE = UPLOAD_BYTES
DATA_UPLOAD_MAX_NUMBER_FILES = MOST_FILES
# In temporary files, that many would be more than a process may have open.
FILE_UPLOAD_MAX_MEMORY_SIZE = 2 * UPLOAD_BYTES
# A preview can ask something about every row.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 50_000

REDIS_URL = os.environ.get("REDIS_URL")
if REDIS_URL and not REDIS_URL.startswith(("redis://", "rediss://")):
    raise ImproperlyConfigured("REDIS_URL must look like redis://host:6379/0.")

# Accounts

AUTH_USER_MODEL = "accounts.Teacher"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = LOGOUT_REDIRECT_URL = "sign-in"
LOGIN_REDIRECT_URL = "home"
# Cookies are shared by every port of a host, so ours must not collide with another local app's.
SESSION_COOKIE_NAME = "stepmend_session"
CSRF_COOKIE_NAME = "stepmend_csrf"

# Pages

# The wheel carries templates/ and static/ inside this package. A checkout has them beside it.
_PACKAGE = Path(__file__).parent
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

STATIC_URL = "static/"
STATICFILES_DIRS = [_ASSETS / "static", ("plotly", str(files("plotly") / "package_data"))]
WHITENOISE_USE_FINDERS = True

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

try:
    TIME_ZONE = tzlocal.get_localzone_name() or "UTC"
except (LookupError, ValueError):
    TIME_ZONE = "UTC"

# With DEBUG off, Django would only send its errors by email.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
    },
}
