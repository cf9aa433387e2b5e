"""The optional rules of teaching, summoning and forging."""
