"""The site's settings for tests: a scratch data folder, whatever the developer's shell says."""

import atexit
import os
import shutil
import tempfile

for name in list(os.environ):
    ours = name.startswith("HYBORIA_") and not name.startswith("HYBORIA_TEST_")
    if ours or name in ("DATABASE_URL", "CELERY_BROKER_URL", "EMAIL_URL"):
        del os.environ[name]

os.environ["HYBORIA_DATA"] = _scratch = tempfile.mkdtemp(prefix="hyboria-test-")
atexit.register(shutil.rmtree, _scratch, ignore_errors=True)

from hyboria.settings import *  # noqa: E402, F403
from hyboria.settings import DATA_DIR, DATABASES  # noqa: E402

# A file, not memory, so that threads and the live server meet the locks they would in use.
DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
DATABASES["default"]["OPTIONS"]["init_command"] = "PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF"
DATABASES["default"]["CONN_MAX_AGE"] = 0

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Otherwise every test client would index all the static files before its first request.
WHITENOISE_AUTOREFRESH = True
