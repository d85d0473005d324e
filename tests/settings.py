"""The product's settings, kept away from any real data folder, database or Redis.

With TEST_DATABASE_URL, the app's tests make a database of their own on that PostgreSQL server.
"""

import os
from tempfile import TemporaryDirectory

from tutor import memory

memory.collect_seldom()
_folder = TemporaryDirectory(prefix="stepmend-tests-")
os.environ["STEPMEND_DATA_DIR"] = _folder.name
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
os.environ.pop("REDIS_URL", None)

from tutor.settings import *  # noqa: E402, F403

SECRET_KEY = "for tests"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True
