"""A kingdom becomes a vassal or wins its freedom, with all that follows."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from msgspec.structs import replace

from engine.optional.vassals.events import (
    FollowingGrew,
    OverlordChanged,
    Subjugated,
    SubjugationProclaimed,
    VassalLost,
    VassalWon,
)
from engine.realm.play import Play
from engine.realm.retreats import abandon_set_piece, send_guests_home
from engine.world.ranks import Rank
from engine.world.state.vassals import Fealty, vassals_of
from engine.world.terms import KingdomCode


def make_vassal(
    play: Play, vassal: KingdomCode, overlord: KingdomCode, *, by: KingdomCode | None
) -> None:
    """Its own vassals go with it. `by` stormed its main castle; nobody did, if it submits."""
    world = play.world
    before, train = world.fealties.get(vassal), tuple(vassals_of(world.overlords, vassal))
    fealty = Fealty(overlord=overlord, since=play.date.turn, following=len(train), willing=not by)
    with _new_allegiances(play):
        world.fealties[vassal] = fealty
        if before:
            fealty = world.fealties[vassal] = replace(_passed_on(before, overlord), willing=False)
            play.tell(before.overlord, VassalLost(vassal=vassal, overlord=overlord))
        play.tell(
            vassal, Subjugated(overlord=overlord, by=by, vassals=train, following=fealty.following)
        )
        through = by if by != overlord else None
        play.tell(
            overlord, VassalWon(vassal=vassal, submitted=not by, through=through, vassals=train)
        )
        _hand_over(play, train, overlord)
    _set_rank(play, vassal, Rank.VASSAL)
    if by and by != overlord:
        grown = world.fealties[by].following + 1
        world.fealties[by] = replace(world.fealties[by], following=grown)
        play.tell(by, FollowingGrew(vassal=vassal, overlord=overlord, following=grown))
    play.proclaim(SubjugationProclaimed(vassal=vassal, overlord=overlord, by=by, vassals=train))


def set_free(play: Play, vassal: KingdomCode, followers: Sequence[KingdomCode] = ()) -> None:
    """The followers become its own vassals. The caller tells how it came about."""
    with _new_allegiances(play):
        del play.world.fealties[vassal]
        _hand_over(play, followers, vassal)
    _set_rank(play, vassal, Rank.CHIEF)


def _passed_on(fealty: Fealty, overlord: KingdomCode) -> Fealty:
    return replace(fealty, overlord=overlord, following=fealty.following // 2)


def _hand_over(play: Play, vassals: Sequence[KingdomCode], overlord: KingdomCode) -> None:
    fealties = play.world.fealties
    for vassal in vassals:
        former, fealty = fealties[vassal].overlord, _passed_on(fealties[vassal], overlord)
        fealties[vassal] = fealty
        play.tell(
            vassal, OverlordChanged(former=former, overlord=overlord, following=fealty.following)
        )


def _set_rank(play: Play, kingdom: KingdomCode, rank: Rank) -> None:
    if renown := play.world.renown.get(kingdom):
        play.world.renown[kingdom] = replace(renown, rank=rank)


@contextmanager
def _new_allegiances(play: Play) -> Iterator[None]:
    """Afterwards new friends call off their battles, and guests leave those who are none now."""
    world = play.world
    hosts = {code: world.friends_of(code) for code in world.kingdoms}
    yield
    for battle in list(world.wars.set_pieces):
        if battle.defender.kingdom in world.friends_of(battle.attacker.kingdom):
            abandon_set_piece(play, battle)
    for guest, before in hosts.items():
        friends = world.friends_of(guest)
        for host in before:
            if host not in friends:
                send_guests_home(play, guest, host)
