"""Diplomacy's two places in the sequence of play."""

from kingdoms.rules.play import Play
from orders.rules.diplomacy.abdication import abdicate
from orders.rules.diplomacy.alliances import (
    break_alliances,
    break_foreign_alliances,
    form_alliances,
)
from orders.rules.diplomacy.correspondence import open_correspondence
from orders.rules.diplomacy.influence import avoid_influence
from orders.rules.diplomacy.treaties import end_treaties, negotiate_peace
from orders.rules.diplomacy.warpacts import disrupt_warpacts
from orders.rules.sheet.docket import Docket


def conduct_diplomacy(play: Play, docket: Docket) -> None:
    avoid_influence(play, docket)
    negotiate_peace(play, docket)
    disrupt_warpacts(play, docket)
    break_foreign_alliances(play, docket)
    form_alliances(play, docket)
    open_correspondence(play, docket)


def close_diplomacy(play: Play, docket: Docket) -> None:
    break_alliances(play, docket)
    end_treaties(play)
    abdicate(play, docket)
