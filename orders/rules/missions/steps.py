"""The three steps of a turn in which missions are carried out."""

from kingdoms.rules.play import Play
from orders.rules.magic.life import cling_to_life
from orders.rules.missions.adventures import go_adventuring, wander_off
from orders.rules.missions.fallout import Fallout
from orders.rules.missions.rescues import rescue
from orders.rules.missions.spying import spy
from orders.rules.missions.strikes import dispel, strike
from orders.rules.missions.unrest import foment_unrest
from orders.rules.missions.watch import close_posts, station_protectors, take_posts
from orders.rules.sheet.docket import Docket
from orders.rules.sheet.order import CharacterCommand


def guard_and_rescue(play: Play, docket: Docket) -> None:
    wander_off(play, docket)
    cling_to_life(play, docket)
    play.marks.away |= {
        given.actor.id
        for given in docket.peek(CharacterCommand)
        if given.order.abroad and given.open
    }
    take_posts(play, docket)
    rescue(play, docket)
    # Those who were rescued take their posts late.
    take_posts(play, docket)
    close_posts(docket)


def dispel_and_strike(play: Play, docket: Docket) -> None:
    dispel(play, docket)
    strike(play, docket)
    station_protectors(play)


def other_missions(play: Play, docket: Docket) -> None:
    fallout = Fallout(play)
    spy(play, docket, fallout)
    foment_unrest(play, docket, fallout)
    go_adventuring(play, docket, fallout)
    fallout.settle()
