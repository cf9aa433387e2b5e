"""The site as a WSGI application, by the name that gunicorn looks for."""

import os

from hyboria.application import make_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "hyboria.settings")
application = make_application()
