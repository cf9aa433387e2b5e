"""The front door: the home page, the list of games, and joining one."""
