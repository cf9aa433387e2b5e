"""Screen and Backdoor, which are cast before the fighting."""

from engine.optional.black_magic.casting import castings, struck, worked
from engine.optional.black_magic.reasons import StoppedByScreen
from engine.optional.black_magic.spells import CastBackdoor, CastScreen
from engine.orders.sheet.turn_orders import TurnOrders
from engine.orders.war.forms import InvasionOrders
from engine.realm.play import Play
from engine.realm.retreats import abandon_set_piece


def raise_screens(play: Play, turn_orders: TurnOrders) -> None:
    doors = {(g.kingdom, g.order.kingdom): g for g in castings(play, turn_orders, CastBackdoor)}
    for screen in castings(play, turn_orders, CastScreen):
        code, castle = screen.kingdom, play.world.kingdoms[screen.kingdom].capital
        sieges = [each for each in play.world.wars.set_pieces if each.province == castle]
        besiegers = {battle.attacker.kingdom for battle in sieges} | {
            each.kingdom
            for each in turn_orders.peek(InvasionOrders)
            if each.order.province == castle and each.order.force
        }
        barred = {each for each in besiegers if (each, code) not in doors}
        for invader in barred:
            play.recalled.setdefault((invader, castle), StoppedByScreen(castle))
        for battle in sieges:
            if battle.attacker.kingdom in barred:
                abandon_set_piece(play, battle)
        worked(play, screen, len(barred))
        for invader in sorted(besiegers - barred):
            struck(play, doors[invader, code], code)
