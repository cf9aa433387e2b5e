"""The sequence of play."""

from engine.optional.black_magic.effects import cast_great_spells, conjure_gold
from engine.optional.black_magic.mages import find_spells, keep_mages, pay_mages
from engine.optional.black_magic.screens import raise_screens
from engine.optional.booty.raiding import take_booty
from engine.optional.booty.slaves import sell_slaves, work_slaves
from engine.optional.bounties.prices import pay_bounties, post_bounties
from engine.optional.building.sacking import sack
from engine.optional.building.steps import advance_works, begin_works, keep_up_buildings
from engine.optional.castles.raising import raise_castles
from engine.optional.crown.claims import judge_crown
from engine.optional.dragon.flight import loose_the_dragon
from engine.optional.faith.banner import repay_the_banner
from engine.optional.faith.judgment import judge_faith
from engine.optional.faith.offerings import donate, rob_temples
from engine.optional.forging.artefacts import forge_artefacts, give_artefacts, share_out_artefacts
from engine.optional.night.attacks import wait_for_night
from engine.optional.ranks.renown import promote, reckon_notoriety
from engine.optional.summoning.creatures import dismiss_creatures, summon_creatures
from engine.optional.teaching.lessons import give_lessons
from engine.optional.under_dark.tunnels import dig_tunnels
from engine.optional.vassals.call_to_war import call_vassals, send_lent_troops_home
from engine.optional.vassals.revolt import revolt
from engine.optional.vassals.steps import close_the_fighting, open_vassalage
from engine.optional.vassals.subjugation import subjugate
from engine.optional.vassals.tribute import pay_recruiting_fees, pay_tribute
from engine.orders.court.appointments import appoint
from engine.orders.court.rule import actively_rule
from engine.orders.diplomacy.steps import close_diplomacy, conduct_diplomacy
from engine.orders.diplomacy.treaties import break_treaties
from engine.orders.forces.movement import leave_armies, move
from engine.orders.forces.raising import raise_troops
from engine.orders.magic.dispelling import dispel
from engine.orders.magic.life import cling_to_life
from engine.orders.magic.steps import cast_divinations, cast_spells
from engine.orders.missions.adventures import wander_off
from engine.orders.missions.expenses import pay_for_missions
from engine.orders.missions.guards import station_protectors
from engine.orders.missions.steps import guard_and_rescue, other_missions
from engine.orders.missions.strikes import strike
from engine.orders.payments.gifts import give_gifts
from engine.orders.payments.ransom import pay_ransoms, set_ransoms
from engine.orders.sheet.turn_orders import TurnOrders
from engine.orders.war.defence import set_standing_orders
from engine.orders.war.intents import prepare_attacks
from engine.orders.war.readiness import note_early_setbacks, note_ready_armies, note_setbacks
from engine.orders.war.spells import prepare_spells
from engine.realm.court.ageing import open_turn, pass_time
from engine.realm.economy.accounts import collect_and_pay
from engine.realm.economy.debt import suffer_debts
from engine.realm.economy.levies import levy
from engine.realm.economy.money_in_transit import deliver_money, dispatch_money
from engine.realm.economy.volunteers import seek_volunteers
from engine.realm.empire import judge_empires
from engine.realm.imperial_armies import count_imperial_armies
from engine.realm.play import Play
from engine.realm.victory import judge_victory
from engine.war.invasions import invade
from engine.war.peace import close_campaigns
from engine.war.raids import raid
from engine.war.rebellions import rebel, strive_in_exile
from engine.war.set_pieces import fight_set_pieces


def play_through(play: Play, turn_orders: TurnOrders) -> None:
    """Run every step of one turn."""
    rules = play.tuning.rules
    # Characters take up their commands
    open_turn(play)
    if rules.vassals:
        open_vassalage(play)
    leave_armies(play, turn_orders)
    # Gifts and ransoms: whoever is freed carries out this turn's orders
    give_gifts(play, turn_orders)
    pay_ransoms(play, turn_orders)
    rob_temples(play, turn_orders)
    sell_slaves(play, turn_orders)
    conjure_gold(play, turn_orders)
    raise_castles(play, turn_orders)
    begin_works(play, turn_orders)
    # Guards, appointments and standing orders
    if rules.adventures:
        wander_off(play, turn_orders)
    cling_to_life(play, turn_orders)
    guard_and_rescue(play, turn_orders)
    appoint(play, turn_orders)
    set_standing_orders(play, turn_orders)
    # Knives and spells find their targets where they began the turn
    note_ready_armies(play, turn_orders)
    dispel(play, turn_orders)
    if rules.intrigue:
        strike(play, turn_orders)
    station_protectors(play)
    cast_spells(play, turn_orders)
    summon_creatures(play, turn_orders)
    # Diplomacy, then movement
    conduct_diplomacy(play, turn_orders)
    note_early_setbacks(play, turn_orders)
    move(play, turn_orders)
    call_vassals(play, turn_orders)
    prepare_spells(play, turn_orders)
    note_ready_armies(play, turn_orders)
    # War
    raise_screens(play, turn_orders)
    wait_for_night(play, turn_orders)
    fight_set_pieces(play, turn_orders)
    subjugate(play)
    invade(play, turn_orders)
    subjugate(play)
    sack(play, turn_orders)
    raid(play, turn_orders)
    if rules.booty:
        take_booty(play, turn_orders)
    break_treaties(play, play.flags.attacks)
    if rules.vassals:
        close_the_fighting(play, turn_orders)
    # Other missions, then rebellions
    other_missions(play, turn_orders)
    cast_divinations(play, turn_orders)
    actively_rule(play, turn_orders)
    give_lessons(play, turn_orders)
    forge_artefacts(play, turn_orders)
    give_artefacts(play, turn_orders)
    if rules.rebellions:
        rebel(play)
    strive_in_exile(play)
    # The economy
    deliver_money(play)
    pay_for_missions(play, turn_orders)
    work_slaves(play)
    collect_and_pay(play)
    keep_up_buildings(play)
    pay_tribute(play)
    suffer_debts(play)
    revolt(play, turn_orders)
    keep_mages(play)
    prepare_attacks(play, turn_orders)
    dig_tunnels(play, turn_orders)
    raise_troops(play, turn_orders)
    pay_recruiting_fees(play)
    levy(play)
    seek_volunteers(play)
    # What is left pays priests, mages and mischief
    repay_the_banner(play)
    donate(play, turn_orders)
    pay_mages(play, turn_orders)
    post_bounties(play, turn_orders)
    cast_great_spells(play, turn_orders)
    send_lent_troops_home(play)  # of vassals that have broken free
    find_spells(play, turn_orders)
    pay_bounties(play)
    if rules.dragon:
        loose_the_dragon(play, turn_orders)
    if rules.faith:
        judge_faith(play)
    # Time passes
    advance_works(play)
    dismiss_creatures(play)
    pass_time(play)
    if rules.forging:
        share_out_artefacts(play)
    set_ransoms(play, turn_orders)
    close_diplomacy(play, turn_orders)
    count_imperial_armies(play)
    judge_empires(play)
    if rules.ranks:
        promote(play)
        reckon_notoriety(play)
    if rules.crown:
        judge_crown(play)
    dispatch_money(play)
    judge_victory(play)
    close_campaigns(play)
    send_lent_troops_home(play)  # from set pieces that are off
    note_setbacks(play, turn_orders)
