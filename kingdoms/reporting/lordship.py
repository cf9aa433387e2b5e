"""The report's part on vassals, rank, castles and the crown."""

from engine.world.tuning import Tuning
from kingdoms.reporting.blocks import Block
from kingdoms.reporting.prose_writer import ProseWriter


def how_to_win(writer: ProseWriter, tuning: Tuning) -> list[Block]:
    """In a game with ranks, as it begins."""
    return [writer.prose("first-lordship", tuning=tuning)]
