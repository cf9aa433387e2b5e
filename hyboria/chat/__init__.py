"""Posting a game's public news and deadlines to a Discord or Slack channel."""
