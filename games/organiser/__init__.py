"""The player who runs a game from its page: the office, and what its holder may do."""
