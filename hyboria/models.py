"""Django looks here for the models of the site's subpackages."""

from hyboria.archive.models import Result

__all__ = ["Result"]
