"""The players’ votes: to pause, resume, extend, open an absentee’s seat, or end the game."""
