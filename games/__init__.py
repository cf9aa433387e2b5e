"""Accounts, games, seats, turns and their deadlines. Knows no rule of the game."""
