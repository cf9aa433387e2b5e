"""The site: settings, URLs, the Celery app, the command line, and what spans every app."""

__version__ = "1.0.0"
