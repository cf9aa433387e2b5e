"""Tools for those who work on Hyboria. None is needed to run a game."""
