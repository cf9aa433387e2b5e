"""Mages, and each of the great spells."""

import pytest

from engine.events.campaigns import AttackLapsed
from engine.optional.black_magic.events import GreatSpellDeflected, MagesUnpaid
from engine.optional.black_magic.spells import CASTINGS
from engine.optional.vassals.events import RevoltProclaimed
from engine.world.great_spells import GreatSpell
from engine.world.state.kingdom import Account
from tests.support.tabletop import why
from tests.support.temple import DarkLands


def test_every_great_spell_has_an_order():
    assert [kind.great_spell for kind in CASTINGS] == list(GreatSpell)


@pytest.mark.parametrize(("level", "paid", "after"), [(0, 20, 6), (30, 76, 34), (60, 20, 60)])
def test_a_payment_brings_a_mage_and_as_many_levels_as_it_covers(level, paid, after):
    game = DarkLands(black_magic={"price": 0.29})
    game.world.covens["WEST"].level = level
    game.play(WEST=f"Pay Mages {paid}")
    coven = game.views["WEST"].coven
    assert (coven.level, coven.mages, coven.blood) == (after, 4, 6)
    assert game.booked("WEST", Account.MAGES) == -paid - 3 * 2


def test_the_sheet_warns_of_a_payment_that_is_partly_wasted():
    game = DarkLands()
    assert "only level 6 this turn, and 20 talents" in game.cautions("WEST", "Pay Mages 100")
    assert "less than 20" in game.refusal("WEST", "Pay Mages 19")


def test_unpaid_mages_brew_nothing_and_one_leaves():
    game = DarkLands().fund(WEST=-5000)
    game.play()
    assert game.events("WEST", MagesUnpaid)
    assert (game.world.covens["WEST"].mages, game.world.covens["WEST"].blood) == (2, 3)


@pytest.mark.parametrize(
    ("level", "rules", "found"),
    [
        (9, {}, set()),
        (10, {"faith": False}, {"screen", "golden-ass"}),
        (20, {"faith": False, "castles": False}, {"screen", "golden-ass"}),
    ],
)
def test_spells_are_found_within_the_level_and_the_games_rules(level, rules, found):
    game = DarkLands(black_magic={"finding": 1}, rules=rules)
    game.world.covens["WEST"].level = level
    for _ in range(4):
        game.play()
    assert set(game.world.covens["WEST"].spells) == found


def test_five_spells_fill_the_book_until_one_is_discarded():
    held = ("screen", "golden-ass", "banquet", "wrath", "sledge")
    game = DarkLands(black_magic={"finding": 1}).teach("WEST", *held)
    game.world.covens["WEST"].level = 99
    game.play()
    assert game.world.covens["WEST"].spells == held
    assert "cannot be discarded" in game.refusal("WEST", "Cast Screen\nDiscard Screen")
    game.play(WEST="Discard Sledge")
    spells = game.world.covens["WEST"].spells
    assert (len(spells), "sledge" in spells) == (5, False)


def test_one_spell_a_turn_that_is_held_and_can_be_paid_for():
    game = DarkLands().teach("WEST", "screen", "banquet", "naught", blood=20)
    assert "do not hold Golden Ass" in game.refusal("WEST", "Cast Golden Ass")
    assert "needs 21 adder blood" in game.refusal("WEST", "Cast Naught on EAST")
    assert len(game.review("WEST", "Cast Screen\nCast Banquet").refused) == 2


def test_a_bungled_spell_costs_nothing_and_a_deflected_one_costs_all():
    bungled = DarkLands(black_magic={"surest": 0}).teach("WEST", "wrath")
    bungled.play(WEST="Cast Wrath on EAST")
    assert (bungled.world.covens["WEST"].spells, bungled.world.covens["WEST"].blood) == (
        ("wrath",),
        53,
    )
    game = DarkLands(black_magic={"deflection": 1}).teach("WEST", "wrath").believe(EAST=20)
    game.world.covens["EAST"].level = 1
    game.play(WEST="Cast Wrath on EAST")
    assert (game.world.covens["WEST"].spells, game.world.covens["WEST"].blood) == ((), 50)
    assert game.events("EAST", GreatSpellDeflected)
    assert game.faith("EAST") == 18


def test_a_screen_stops_an_invasion_at_no_cost_and_the_next_is_dearer():
    game = DarkLands().teach("EAST", "screen").storm(EAST="Cast Screen")
    assert not game.world.overlords
    assert "magic screen" in why(game.events("WEST", AttackLapsed)[0])
    assert game.booked("WEST", Account.PAYING_OFF) == 0
    assert "needs 6 adder blood" in game.teach("EAST", "screen", blood=5).refusal(
        "EAST", "Cast Screen"
    )


def test_a_screen_calls_off_the_set_piece_that_waits_at_the_castle():
    game = DarkLands().teach("EAST", "screen").storm(battle="Set Piece")
    game.play(EAST="Cast Screen", WEST="Battle in 6")
    assert not game.world.overlords
    assert not game.world.wars.set_pieces
    assert game.army("WEST", "IA-1").province == 5


def test_a_backdoor_lets_its_caster_through_a_screen():
    game = DarkLands().teach("EAST", "screen").teach("WEST", "backdoor")
    assert "would be wasted" in game.cautions("WEST", "Cast Backdoor on EAST")
    game.storm(EAST="Cast Screen", WEST="Cast Backdoor on EAST")
    assert game.world.overlords == {"EAST": "WEST"}
    assert "opened a Backdoor in our Screen" in game.story("EAST")


@pytest.mark.parametrize(
    ("spell", "order", "faiths"),
    [
        ("banquet", "Cast Banquet", (22, 18)),
        ("wrath", "Cast Wrath on EAST", (18, 13)),
        ("naught", "Cast Naught on EAST", (18, 0)),
    ],
)
def test_spells_that_move_faith(spell, order, faiths):
    game = DarkLands().believe(WEST=20, EAST=20).teach("WEST", spell)
    game.play(WEST=order)
    assert (game.faith("WEST"), game.faith("EAST")) == faiths


def test_spells_that_move_money():
    game = DarkLands().teach("WEST", "magic-raid").teach("HILL", "golden-ass")
    left = game.left_after_an_idle_turn("EAST")
    game.play(WEST="Cast Magic Raid on EAST", HILL="Cast Golden Ass")
    assert game.booked("WEST", Account.PLUNDER) == left - game.treasury("EAST") == int(0.15 * left)
    assert game.booked("HILL", Account.MAGES) == 30 - 3 * 2
    assert game.views["EAST"].intel.wrongs["WEST"]


def test_spells_that_move_stones():
    game = DarkLands().teach("WEST", "fortification").teach("HILL", "grinder")
    assert "no castle above class 1" in game.refusal("HILL", "Cast Grinder on 6")
    game.world.castles |= {1: 3, 6: 5}
    game.play(WEST="Cast Fortification", HILL="Cast Grinder on 6")
    assert (game.world.castles[1], game.world.castles[6]) == (4, 4)
    assert "above class 4" in game.teach("WEST", "fortification").refusal(
        "WEST", "Cast Fortification"
    )


def test_charisma_wins_troops_over():
    game = DarkLands(realm={"levy_rate": (0,) * 6}).teach("WEST", "charisma")
    ours, theirs = game.strength("WEST"), game.strength("EAST")
    game.play(WEST="Cast Charisma on EAST")
    assert (game.strength("WEST"), game.strength("EAST")) == (ours + 3, theirs - 3)


def test_poison_kills_an_unwilling_vassals_monarch_and_the_heir_serves_on():
    game = DarkLands().serve("WEST", "EAST", following=3).teach("WEST", "poison")
    assert "hold by force" in game.refusal("WEST", "Cast Poison on HILL")
    late = game.world.kingdoms["EAST"].monarch
    game.play(WEST="Cast Poison on EAST")
    east, bond = game.world.kingdoms["EAST"], game.world.fealties["EAST"]
    assert (east.monarch != late, east.abandoned) == (True, False)
    assert (bond.overlord, bond.following, game.world.renown["WEST"].kills) == ("WEST", 0, 1)


def test_the_sledge_frees_a_vassal_alone():
    game = DarkLands().serve("WEST", "EAST", "HILL", following=3).believe(WEST=20, EAST=20)
    assert "you are free" in game.teach("WEST", "sledge").refusal("WEST", "Cast Sledge")
    game.teach("EAST", "sledge").play(EAST="Cast Sledge")
    assert game.world.overlords == {"HILL": "WEST"}
    assert (game.faith("WEST"), game.faith("EAST")) == (13, 23)
    assert RevoltProclaimed(rebel="EAST", overlord="WEST", followers=()) in game.chronicle


def test_the_sledge_is_not_swung_at_a_team_mate():
    game = DarkLands(teams=[["WEST", "HILL"]]).serve("WEST", "HILL").teach("HILL", "sledge")
    assert "team-mates" in game.refusal("HILL", "Cast Sledge")
    game.serve("EAST", "HILL").storm(HILL="Cast Sledge")
    assert game.world.overlords == {"EAST": "WEST", "HILL": "WEST"}


def test_pillage_sacks_the_kingdom_subjugated_on_that_turn_and_leaves_it_standing():
    game = DarkLands().teach("WEST", "pillage")
    game.world.spoils["EAST"].slaves = 100
    late = game.world.kingdoms["EAST"].monarch
    game.storm(WEST="Cast Pillage")
    assert game.booked("WEST", Account.PLUNDER) >= game.treasury("EAST") - 1 > 0
    assert (game.world.spoils["WEST"].slaves, game.world.spoils["EAST"].slaves) == (81, 0)
    assert (game.world.character(late), game.owner(6)) == (None, "EAST")


def test_pillage_without_a_conquest_is_wasted():
    game = DarkLands().teach("WEST", "pillage")
    report = game.play(WEST="Cast Pillage")["WEST"]
    assert "nothing to work on" in why(report.outcome_of("Cast"))
    assert game.world.covens["WEST"].spells == ()


def test_no_spell_harms_a_team_mate():
    game = DarkLands(teams=[["WEST", "EAST"]]).teach("WEST", "wrath", "grinder")
    game.world.castles[6] = 3
    assert "team-mate" in game.refusal("WEST", "Cast Wrath on EAST")
    assert "team-mate" in game.refusal("WEST", "Cast Grinder on 6")


def test_the_sledge_is_kept_if_a_rebellion_has_done_its_work():
    game = DarkLands(vassals={"rebellion_chance": 1}).serve("WEST", "EAST").teach("EAST", "sledge")
    sheet = f"Rebel against {game.strength('WEST')} Troops\nCast Sledge"
    report = game.play(EAST=sheet)["EAST"]
    assert not game.world.overlords
    assert "nothing was spent" in why(report.outcome_of("Cast"))
    assert game.world.covens["EAST"].spells == (GreatSpell.SLEDGE,)
