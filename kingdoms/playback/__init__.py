"""Maps that play turns: a report's, the slider through a game's history, and the time-lapse."""

from kingdoms.playback.pages import past_map_context, playback_context

__all__ = ["past_map_context", "playback_context"]
