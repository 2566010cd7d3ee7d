"""The real settings, kept away from the developer's own data and token."""

import atexit
import os
import shutil
import tempfile

for name in [name for name in os.environ if name.startswith(("RED7_", "TELEGRAM_"))]:
    del os.environ[name]
os.environ["RED7_DATA_DIR"] = folder = tempfile.mkdtemp(prefix="red7-tests-")
atexit.register(shutil.rmtree, folder, ignore_errors=True)

from red7site.settings import *  # noqa: E402, F403
from red7site.settings import DATABASES  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, since the bot and the test use it from different threads.
    DATABASES["default"]["TEST"] = {"NAME": f"{folder}/test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
    # Only `serve` has the housekeeper that keeps the log short.
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA wal_autocheckpoint=1000"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
