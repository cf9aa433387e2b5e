from typing import Any

import msgspec
from django.db import models

from engine.catalogue.orders import decode_orders
from engine.turn import Submission
from engine.world.bargains import Answer
from engine.world.speech import Remark
from engine.world.state.world import World
from engine.world.terms import KingdomCode
from games.models import Turn
from kingdoms.models.records import FORMAT
from kingdoms.storage.packing import unpack


class Snapshot(models.Model):
    """All that is needed to take a turn back, or to play it again and compare."""

    turn = models.OneToOneField(Turn, models.CASCADE, primary_key=True, related_name="snapshot")
    format = models.PositiveSmallIntegerField(default=FORMAT)
    rules_version = models.PositiveSmallIntegerField()
    world = models.BinaryField()  # before the turn
    sheets = models.BinaryField()  # every kingdom's, the computer's included
    digest = models.CharField(max_length=64)  # of the world after the turn

    def __str__(self) -> str:
        return f"Before {self.turn}"

    def world_before(self) -> World:
        return msgspec.json.decode(unpack(self.world), type=World)

    def submissions(self) -> dict[KingdomCode, Submission]:
        return load_submissions(msgspec.json.decode(unpack(self.sheets)))


def load_submissions(plain: dict[KingdomCode, Any]) -> dict[KingdomCode, Submission]:
    """A turn's sheets from their decoded JSON."""
    return {code: _submission(sheet) for code, sheet in plain.items()}


def _submission(plain: dict[str, Any]) -> Submission:
    return Submission(
        orders=tuple(decode_orders(plain["orders"])),
        handed_in=plain["handed_in"],
        by_caretaker=tuple(decode_orders(plain["by_caretaker"])),
        missed=plain["missed"],
        by_heir=plain["by_heir"],
        no_contact=plain.get("no_contact", False),
        by_ruler=plain.get("by_ruler", False),
        answers=msgspec.convert(plain.get("answers", ()), tuple[Answer, ...]),
        remarks=msgspec.convert(plain.get("remarks", ()), tuple[Remark, ...]),
    )
