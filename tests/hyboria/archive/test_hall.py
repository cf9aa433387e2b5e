import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from games.models import Game, Tenure
from games.seating import seat_player, vacate
from hyboria.archive import hall
from tests.support.exports import exported, imported
from tests.support.games import account, run, start, write
from turns.ending import end_game
from turns.models import Snapshot


def play(*rulers, rating=None, seed=None, **options):
    """A game in which each of `rulers` has WEST for a turn. None is the computer."""
    game = start(
        (),
        seed=seed,
        listed=True,
        ice_age_earliest=len(rulers),
        ice_age_latest=len(rulers),
        **options,
    )
    for before, ruler in zip((None, *rulers), rulers, strict=False):
        if before and ruler != before:
            vacate(game, "WEST", Tenure.Ending.RESIGNED)
        if ruler and ruler != before:
            seat_player(game, "WEST", account(ruler))
        if ruler:
            write(game, "WEST", "")
        run(game)
    if rating is not None:
        next(each for each in game.standings if each["kingdom"] == "WEST")["rating"] = rating
        game.save()
    return game


def roll(client, query=""):
    page = client.get(reverse("archive:roll", args=["WEST"]) + f"?{query}").context["page"]
    return [(result.rank, result.ruler) for result in page]


@pytest.mark.parametrize("database", ["db", "postgres_db"])
def test_a_result_is_ranked_against_all_who_played_that_kingdom(request, database, client):
    request.getfixturevalue(database)
    third = play("ann", "ann", rating=90)
    play("bo", "bo", rating=120)
    play("cy", "cy", rating=120)
    play(None, None, rating=200)

    assert roll(client) == [(1, "bo"), (1, "cy"), (3, "ann")]
    (niche,) = hall.results_by_kingdom(kingdom="WEST")
    assert (niche.best.ruler, niche.entries, niche.computer) == ("bo", 3, 200)
    assert "3rd of 3" in client.get(reverse("archive:game", args=[third.pk])).text


@pytest.mark.parametrize(
    ("rulers", "honoured"),
    [
        (("ann", "ann", "bo"), ["ann"]),
        (("ann", "bo", "bo"), ["bo"]),
        (("ann", "bo", "ann"), ["ann"]),
        (("ann", "bo"), []),
        ((None, None, "bo"), []),
    ],
)
def test_a_result_belongs_to_whoever_ruled_most_of_the_game(db, client, rulers, honoured):
    play(*rulers)

    assert [name for _, name in roll(client)] == honoured
    assert hall.results_by_kingdom(kingdom="WEST")[0].computer is None


def test_each_level_and_length_is_ranked_apart(db, client):
    easy = play("ann", "ann", rating=150, level="easy")
    play("bo", "bo", rating=80, level="hard")
    full = play("cy", "cy", rating=90, level="hard")
    Game.objects.filter(pk=full.pk).update(ice_age_latest=55)
    old = play("di", "di", rating=300)
    Snapshot.objects.filter(turn__game=old).update(rules_version=1)

    tables = client.get(reverse("archive:hall")).context["divisions"]

    assert [(division.title, kingdoms[-1].best.ruler) for division, kingdoms in tables] == [
        ("Full games against hard rulers", "cy"),
        ("Short games against hard rulers", "bo"),
        ("Short games against easy rulers", "ann"),
        ("Short games under the first rules", "di"),
    ]
    for division, kingdoms in tables:
        assert roll(client, division.query) == [(1, kingdoms[-1].best.ruler)]
    assert "1st of 1" in client.get(reverse("archive:game", args=[easy.pk])).text
    assert client.get(reverse("archive:roll", args=["WEST"]) + "?level=x").status_code == 404


def test_holding_a_seat_without_giving_orders_earns_nothing(db, client):
    run(start(seed=None, ice_age_earliest=2, ice_age_latest=2), 2)

    assert roll(client) == []


def test_a_kingdom_that_fell_early_is_still_its_rulers_result(db, client):
    play("ann", None, None).seats.filter(kingdom="WEST").update(fallen=True)

    assert roll(client) == [(1, "ann")]


def test_a_deleted_players_result_keeps_its_rank_and_loses_its_name(db, client):
    game = play("zelata", "zelata")
    assert roll(client) == [(1, "zelata")]

    account("zelata").delete()

    assert roll(client) == [(1, "A departed player")]
    assert "zelata" not in client.get(reverse("archive:game", args=[game.pk])).text


def test_unranked_games_stay_out(db, client, tmp_path):
    ranked = play("ann", "ann")
    imported(exported(ranked, tmp_path), "--seat", "WEST=bo")
    play("cy", "cy", seed="chosen")
    end_game(start(seed=None), 1, account("gm"))

    assert roll(client) == [(1, "ann")]


def test_a_solo_result_is_ranked_without_opening_the_game(db, client):
    game = play("ann", "ann", solo=True)

    page = client.get(reverse("archive:roll", args=["WEST"])).text

    assert "A private game" in page
    assert reverse("archive:game", args=[game.pk]) not in page


def test_an_empty_hall_says_what_to_do(db, client):
    assert "The hall stands empty" in client.get(reverse("archive:hall")).text
    assert client.get(reverse("archive:roll", args=["WEST"])).status_code == 404


def test_more_games_need_no_more_queries(db, client):
    def queries():
        hall.record_results()
        with CaptureQueriesContext(connection) as made:
            for name, *arguments in (["hall"], ["roll", "WEST"], ["finished"]):
                client.get(reverse(f"archive:{name}", args=arguments))
        return len(made)

    play("ann", "ann")
    few = queries()
    play("bo", "bo")

    assert queries() == few
