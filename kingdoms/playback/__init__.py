"""Maps that play turns: a report's, the slider through a game's history, and the time-lapse."""

from kingdoms.playback.pages import playback_context

__all__ = ["playback_context"]
