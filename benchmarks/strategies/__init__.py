"""Scripted players against the computer rulers. docs/balance.md describes the method."""
