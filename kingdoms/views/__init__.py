"""The pages that a player reads."""
