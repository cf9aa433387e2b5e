"""Django looks here for the models of the site's subpackages."""

from hyboria.archive.models import Result
from hyboria.backups.models import SiteKey

__all__ = ["Result", "SiteKey"]
