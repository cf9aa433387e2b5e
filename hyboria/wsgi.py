"""The site as a WSGI application, by the name that gunicorn looks for."""

import os

from hyboria.application import make_application

PAGES_AT_ONCE = 3  # in each process

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "hyboria.settings")
site = make_application()

from hyboria.backups.keys import adopt_stored_key  # noqa: E402 (these import models, which need the site loaded)
from hyboria.request_queues import RequestQueues  # noqa: E402

adopt_stored_key()
application = RequestQueues(site, PAGES_AT_ONCE)
application.start_reporting()
# With --preload this process serves nothing: those that it forks do, and each reports for itself.
os.register_at_fork(before=application.stop_reporting, after_in_child=application.start_reporting)
