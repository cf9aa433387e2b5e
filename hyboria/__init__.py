"""The site: settings, URLs, the Celery app, the command line, and what spans every app."""

__version__ = "2.0.0.dev0"
