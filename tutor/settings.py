"""Settings. Those that a school chooses come from the environment: see docs/running.md."""

import os
import re
from datetime import timedelta
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import dj_database_url
import tzlocal
from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured

from tutor import data_folder
from tutor.intake.files.uploads import MOST_FILES, UPLOAD_BYTES

DATA_DIR = data_folder.path()
DATABASE_FILE = DATA_DIR / "stepmend.sqlite3"
SECRET_KEY = data_folder.secret_key()
DEBUG = False
ROOT_URLCONF = "tutor.urls"

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "django_htmx",
    "tutor",
    "tutor.accounts",
    "tutor.classes",
    "tutor.assignments",
    "tutor.pictures",
    "tutor.scans",
    "tutor.marking",
    "tutor.intake",
    "tutor.review",
    "tutor.stacks",
    "tutor.retries",
    "tutor.portal",
    "tutor.audit",
    "tutor.privacy",
    "tutor.workers",
    "tutor.language_model",
    "analytics",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "tutor.portal.serving.route_students",
    "tutor.faults.refuse_while_lost",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "tutor.accounts.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
]

# The address

SITE_URL = os.environ.get("STEPMEND_URL", "").lower().removesuffix("/")
_site = re.fullmatch(r"https?://([a-z0-9.-]+)(:\d+)?", SITE_URL)
if SITE_URL and not _site:
    raise ImproperlyConfigured("STEPMEND_URL must look like https://stepmend.school.example.")
ALLOWED_HOSTS = ["127.0.0.1", "localhost", *([_site[1]] if _site else [])]
SHARED_URL = ""
"""Where students reach a teacher's own computer. `start --share` sets it."""
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []

if IS_BEHIND_HTTPS := SITE_URL.startswith("https:"):
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_SSL_HOST = SITE_URL.removeprefix("https://")
    SECURE_REDIRECT_EXEMPT = ["^health/$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

# Storage


def _database() -> dict[str, Any]:
    if not (url := os.environ.get("DATABASE_URL")):
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": DATABASE_FILE,
            "OPTIONS": {
                # A deferred transaction that turns into a write fails at once, timeout or not.
                "transaction_mode": "IMMEDIATE",
                "timeout": 30,
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA secure_delete=ON",
            },
        }
    advice = "DATABASE_URL must look like postgresql://user:password@host:5432/name."
    if not url.startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured(advice)
    if not find_spec("psycopg"):
        raise ImproperlyConfigured(
            "DATABASE_URL is set, but PostgreSQL's driver is not installed. "
            'Install it beside Stepmend with: pip install "psycopg[binary]"'
        )
    try:
        found: dict[str, Any] = dict(dj_database_url.parse(url))
    except ValueError:
        raise ImproperlyConfigured(advice) from None
    return found | {"OPTIONS": {"connect_timeout": 10} | found.get("OPTIONS", {})}


DATABASES = {"default": _database() | {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}}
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
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
# By the pair, since a whole school can share one address.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False
AXES_LOCKOUT_TEMPLATE = "accounts/locked_out.html"
PASSWORD_RESET_TIMEOUT = 7 * 24 * 3600
LOGIN_URL = LOGOUT_REDIRECT_URL = "sign-in"
LOGIN_REDIRECT_URL = "home"
# Cookies are shared by every port of a host, so ours must not collide with another local app's.
SESSION_COOKIE_NAME = "stepmend_session"
CSRF_COOKIE_NAME = "stepmend_csrf"
CSRF_FAILURE_VIEW = "tutor.faults.expired_form"
_IN_MEMORY = {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}
CACHES = {
    "default": _IN_MEMORY,
    "rates": _IN_MEMORY | {"LOCATION": "rates", "OPTIONS": {"MAX_ENTRIES": 100_000}},
}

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
                "tutor.faults.storage_trouble",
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

# With DEBUG off, Django would only send its errors by email. Libraries' warnings can quote what
# they were given, so only our own are shown.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"discreet": {"()": "tutor.logs.Discreet"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "discreet"}},
    "root": {"handlers": ["console"], "level": "ERROR"},
    "loggers": {"django": {"level": "ERROR"}, "tutor": {"level": "WARNING"}},
}
