"""Each account's public page: its finished games, its skill and its share of turns."""
