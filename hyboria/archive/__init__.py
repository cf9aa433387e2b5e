"""Finished games, open to read, and the hall of fame."""
