"""Opening a game, and the controls with which its organiser runs it."""
