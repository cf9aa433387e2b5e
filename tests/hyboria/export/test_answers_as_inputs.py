"""A computer ruler's answers are stored with the turn, so that no replay asks it again."""

import pytest
from django.core.management import CommandError

from engine import turn
from engine.events.bargains import OfferAnswered
from kingdoms.storage import report_of, view_of
from tests.support.exports import altered, command, exported, find, imported
from tests.support.games import run, seat, write
from turns.taking_back import take_back


@pytest.fixture
def answered(solo_game):
    write(solo_game, "WEST", "Offer EAST: Good gift\nOffer HILL: nothing in return for Good gift")
    run(solo_game)
    assert len(report_of(solo_game, "WEST", 1).events_of(OfferAnswered)) == 2
    return solo_game


def test_a_game_is_verified_and_imported_whatever_rulers_now_think(answered, tmp_path, monkeypatch):
    run(answered, 2)
    path = exported(answered, tmp_path)

    def changed(*arguments, **options):
        raise AssertionError("A ruler was asked to think.")

    monkeypatch.setattr(turn, "rule", changed)
    monkeypatch.setattr(turn, "respond", changed)

    assert "Verified: 3 turns" in command("verify", path)
    dealings = view_of(answered, "WEST").dealings
    assert dealings.records
    assert view_of(imported(path), "WEST").dealings == dealings


def test_a_forged_answer_fails_to_verify(answered, tmp_path):
    path = exported(answered, tmp_path)
    with altered(path) as lines:
        find(lines, "turn", number=1)["sheets"]["EAST"]["answers"] = []
    with pytest.raises(CommandError):
        command("verify", path)


def test_taking_a_turn_back_takes_back_its_bargains(answered):
    first = report_of(answered, "WEST", 1)
    take_back(answered, 2, seat(answered, "WEST").player)
    assert not view_of(answered, "WEST").dealings.records
    run(answered)
    assert report_of(answered, "WEST", 1) == first
