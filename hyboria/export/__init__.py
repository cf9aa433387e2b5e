"""A whole game as one file: writing it, reading it, importing it and replaying it."""
