"""The GM's console, built on the Django admin."""
