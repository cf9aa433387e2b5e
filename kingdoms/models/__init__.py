"""Read and write these through `kingdoms.storage`."""

from kingdoms.models.guide import Guide
from kingdoms.models.notes import Note
from kingdoms.models.records import Chronicle, Document, Report, Setting
from kingdoms.models.world import Army, Character, Kingdom, Province, WorldRow, WorldState

__all__ = [
    "Army",
    "Character",
    "Chronicle",
    "Document",
    "Guide",
    "Kingdom",
    "Note",
    "Province",
    "Report",
    "Setting",
    "WorldRow",
    "WorldState",
]
