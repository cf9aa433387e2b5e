import pytest

from games.accounts.deletion import delete_account
from games.models import Game
from games.seating import leave, seat_player
from hyboria.profiles.skill import FIRST_RATING, skill_of
from tests.support.careers import begin, finished, place, play
from tests.support.games import account

pytestmark = pytest.mark.django_db


def skill(name):
    return skill_of(account(name).pk)


def in_teams(game, *teams):
    Game.objects.filter(pk=game.pk).update(teams=len(teams))
    for number, codes in enumerate(teams, 1):
        game.seats.filter(kingdom__in=codes).update(team=number)


def test_the_winner_gains_and_an_upset_gains_more():
    first = finished("ann", "bo")
    assert (skill("ann").rating, skill("bo").rating) == (1105, 895)
    second = finished("bo", "ann")
    assert skill("bo").changes[second.pk] > skill("ann").changes[first.pk]
    assert skill("bo").rating == FIRST_RATING + sum(skill("bo").changes.values())


def test_only_ranked_games_against_people_count():
    finished("ann", "bo", ranked=False)
    play(begin(WEST="ann"), 2)
    play(begin(WEST="ann", solo=True), 2)
    play(begin(9, WEST="ann", EAST="bo"), 2)
    in_teams(finished("ann", "bo"), ["WEST", "EAST"])
    assert skill("ann").games == 0


def test_games_that_end_at_one_instant_count_once_each_and_a_deleted_one_not_at_all():
    first, second = finished("ann", "bo"), finished("ann", "cy")
    in_order = skill("ann")
    Game.objects.update(finished_at=first.finished_at)
    assert skill("ann") == in_order
    assert list(in_order.changes) == [first.pk, second.pk]

    first.delete()
    assert (skill("ann").changes, skill("bo").games) == ({second.pk: 105}, 0)


def test_a_win_outlasts_the_losers_account():
    finished("ann", "bo")
    delete_account(account("bo"))
    assert (skill("ann").rating, skill("bo").games) == (1105, 0)


@pytest.mark.parametrize(("left_after", "heir_is_rated"), [(1, True), (3, False)])
def test_a_leaver_comes_last_and_an_heir_counts_if_they_ruled_most(left_after, heir_is_rated):
    game = begin(4, WEST="ann", EAST="bo")
    play(game, left_after)
    leave(game, account("ann"))
    seat_player(game, "WEST", account("cy"))
    play(game, 4 - left_after)
    place(game, "WEST", "EAST")

    assert skill("ann").rating < min(FIRST_RATING, skill("bo").rating)
    assert skill("cy").games == heir_is_rated
    assert (skill("cy").rating > skill("bo").rating) == heir_is_rated


def test_those_who_mostly_missed_share_the_last_place():
    game = begin(3, WEST="ann", EAST="bo", HILL="cy", missed_turns_allowed=0)
    play(game)
    play(game, 2, missing=["WEST", "HILL"])
    place(game, "WEST", "EAST", "HILL")
    assert skill("ann").rating == skill("cy").rating < FIRST_RATING < skill("bo").rating


def test_no_blame_falls_on_one_who_never_played_or_whom_the_gm_replaced():
    game = begin(4, WEST="ann", EAST="bo", HILL="di")
    leave(game, account("di"))
    play(game)
    seat_player(game, "WEST", account("cy"), account("gm"), replace=True)
    play(game, 3)
    assert [skill(name).games for name in ("ann", "bo", "cy", "di")] == [0, 1, 1, 0]


def test_a_team_is_rated_together_and_gains_nothing_by_having_fewer_people():
    game = begin(WEST="ann", EAST="bo", HILL="cy")
    play(game, 2)
    place(game, "HILL", "WEST", "EAST", "SOUT")
    game.standings[-1]["rating"] = 0
    game.standings[3]["rating"] = 0
    game.save()
    in_teams(game, ["WEST", "EAST"], ["HILL", "SOUT"])

    assert skill("ann").rating == skill("bo").rating > FIRST_RATING
    assert skill("cy").changes[game.pk] == -skill("ann").changes[game.pk]
