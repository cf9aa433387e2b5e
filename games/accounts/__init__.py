"""Signing up and in, guests, the GM’s first login, and rate limits."""
