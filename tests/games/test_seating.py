import pytest
from django.contrib.auth.models import AnonymousUser
from django.http import Http404

from games.access import games_managed_by, may_see_secrets, seat_or_404
from games.models import Game, Tenure, User
from games.refusal import Refusal
from games.seating import seat_player, vacate
from tests.support.bare_games import end_turn, hand_in, set_table

pytestmark = pytest.mark.django_db


def named(name):
    return User.objects.get_or_create(username=name)[0]


def seat_of(rf, user, game):
    request = rf.get("/")
    request.user = user
    return seat_or_404(request, game.pk)


def test_a_player_reaches_their_own_seat_and_nobody_else_reaches_any(rf):
    game = set_table()
    assert seat_of(rf, named("north"), game).kingdom == "NORTH"
    for stranger in (named("stranger"), AnonymousUser(), User.objects.create_superuser("host")):
        with pytest.raises(Http404):
            seat_of(rf, stranger, game)


def test_a_replacement_starts_with_a_clean_record_and_the_old_player_is_shut_out(rf):
    game = set_table()
    end_turn(game)
    hand_in(game, "NORTH", ready=True)

    seat = seat_player(game, "NORTH", named("heir"), replace=True)

    assert seat.missed_in_a_row == 0
    assert not seat.hand_ins.exists()
    assert list(seat.tenures.values_list("player__username", "last_turn", "missed_turns")) == [
        ("north", 2, [1]),
        ("heir", None, []),
    ]
    with pytest.raises(Http404):
        seat_of(rf, named("north"), game)


def test_nobody_holds_two_seats_or_takes_anothers():
    game = set_table()
    with pytest.raises(Refusal, match="may hold only one"):
        seat_player(game, "WEST", named("north"))
    with pytest.raises(Refusal, match="already has a player"):
        seat_player(game, "NORTH", named("heir"))


def test_a_conquered_player_may_take_a_computers_kingdom():
    game = set_table()
    game.seats.filter(kingdom="NORTH").update(fallen=True)
    seat_player(game, "WEST", named("north"))
    assert named("north").seats.get().kingdom == "WEST"


def test_a_seat_is_offered_after_so_many_missed_turns_in_a_row():
    game = set_table(missed_turns_allowed=2)
    end_turn(game)
    hand_in(game, "SOUTH")
    end_turn(game)
    end_turn(game)
    assert game.seats.get(on_offer=True).kingdom == "NORTH"
    assert named("north").notices.count() == 1
    assert seat_player(game, "NORTH", named("standby")).player == named("standby")


def test_no_notice_or_public_log_line_names_a_player():
    game = set_table(anonymous=True)
    seat_player(game, "NORTH", named("heir"), replace=True)
    texts = [row.text for row in (*game.notices.all(), *game.acts.all())]
    assert len(texts) == 4
    assert not any("heir" in text for text in texts)


def test_a_gm_manages_only_their_own_games():
    own, _other = set_table(), set_table()
    gm = User.objects.create(username="gm", is_staff=True)
    own.gms.add(gm, User.objects.create(username="second", is_staff=True))
    assert list(games_managed_by(gm)) == [own]
    assert may_see_secrets(gm, own)


def test_a_host_who_plays_with_others_sees_no_secrets_until_the_end_even_after_resigning():
    host = User.objects.create_superuser("north")
    alone, game = set_table(("north",)), set_table()
    assert may_see_secrets(host, alone)
    assert not may_see_secrets(host, game)

    vacate(game, "NORTH", Tenure.Ending.RESIGNED)
    assert not may_see_secrets(host, game)

    Game.objects.update(status=Game.Status.FINISHED)
    assert may_see_secrets(host, game)
