"""An author makes one mistake, and is told where it is and what to do."""

import pytest

from engine.world.tuning import Tuning

OVER = Tuning().war.army_limit + 1

WEST, HILL = "kingdoms/WEST.toml", "kingdoms/HILL.toml"
ARMS = 'arms = { field = "red", charge = "lion", tincture = "gold" }'
ARCHERS = 'class = "archers"'


def armed(right, wrong):
    """Gives WEST arms with a mistake in them."""
    return "capital = 1\n", f"capital = 1\n{ARMS.replace(right, wrong)}\n"


# For each file: what stood there, what the author typed, and how the fault begins.
MISTAKES = {
    WEST: [
        ("treasury", "tresury", 'tresury: There is no such field. Did you mean "treasury"?'),
        (*armed('"gold"', '"teal"'), 'arms.tincture: "teal" is not one of: gold, silver, red'),
        (*armed('"gold"', '"red"'), "arms.tincture: The lion would be red on red"),
        (*armed(" }", ', division = "pale" }'), "arms.second: A division needs a second tincture"),
        (*armed(" }", ', second = "blue" }'), "arms.division: A second tincture needs a division"),
        (*armed(" }", ', division = "pale", second = "red" }'), "arms.second: The field is red"),
        (*armed(" }", ', division = "pale", second = "gold" }'), "arms.tincture: The lion would"),
        ("capital = 1\n", "", "capital: This field is missing"),
        ('"GOOD"', '"GRAND"', 'treasury: "GRAND" is not one of: NONE, POOR, ADEQUATE, GOOD'),
        ('"GOOD"', '"PEERLESS"', "treasury: Only the wanderer can be PEERLESS"),
        ("age = 25", "age = 25.5", "court[Corin].age: Write a whole number here, not 25.5"),
        ("age = 25", "age = -25", "court[Corin].age: -25 is out of range"),
        ('["SOUT"]', '"SOUT"', "allies: Write a list"),
        ('"WEST"', '"WAST"', "code: A kingdom's file is named for its code"),
        ('"Westmark"', '"Eastmark"', "name: EAST is called Eastmark too"),
        ("capital = 1", "capital = 5", "capital: Thornfield (5) belongs to EAST"),
        ("capital = 1", "capital = 21", "capital: North Sound (21) is a seazone"),
        ('["SOUT"]', '["SOUT", "EAST"]', "allies: EAST does not list WEST among its allies"),
        ('["SOUT"]', '["SOUT", "WILD"]', "allies: WILD is an area"),
        ('["SOUT"]', '["SOUT", "EEST"]', 'allies: No kingdom or area has the code "EEST". Did'),
        ("[5, 7]", "[5, 99]", "goals: There is no province 99"),
        ("[5, 7]", "[2, 3]", "goals: The kingdom holds all of these already"),
        ("[5, 7]", "[]", "goals: List the provinces"),
        ("weight = 50", "weight = 45", "victory: The weights come to 95"),
        ("par = 120", "par = 0", "victory.wealth.par: 0 is out of range"),
        ('Footmen" = 6', f'Footmen" = {OVER - 6}', f"armies[IA-1].troops: IA-1 has {OVER} troops"),
        ('Footmen" = 6', 'Footmen" = 0', "armies[IA-1].troops: There are 0 of"),
        ('Footmen" = 6', 'Footman" = 6', 'armies[IA-1].troops: "Western Footman" is not among'),
        ('Footmen" = 6', 'Galleys" = 6', "armies[IA-1].troops: Western Galleys are ships"),
        ('Galleys" = 8', 'Pikes" = 8', "armies[IN-1].troops: Western Pikes are land troops"),
        ("province = 2\n", "province = 7\n", "armies[IA-1].province: Millbrook (7) belongs to"),
        ("province = 2\n", "province = 21\n", "armies[IA-1].province: North Sound (21) is a sea"),
        ("province = 21", "province = 2", "armies[IN-1].province: Barleyford (2) is inland"),
        ("province = 21\n", "", "armies[IN-1].province: Say in which province"),
        ('"IA-2"', '"IA-3"', "armies[IA-3].id: WEST is due 2 of these"),
        ('"IN-1"', '"IN-2"', "armies[IN-2].id: WEST is due 1 of these"),
        ('"IA-2"', '"IA-1"', "armies[IA-1].id: IA-1 is listed twice"),
        ('"IA-2"', '"Second"', "armies[Second].id: Write an army's id like IA-1"),
        ('"SN-21"', '"SN-3"', "armies[SN-3].id: Saltmarket (3) is land"),
        ("monarch = true\n", "", "court: Nobody is the monarch"),
        ("age = 25", "age = 25\nmonarch = true", "court: Aldric and Corin are each the monarch"),
        ('"Corin"', '"Aldric"', "court: Two characters are called Aldric"),
        ("age = 25", 'age = 25\nspells = ["fear"]', "court[Corin].spells: Spells need magic"),
        ("abilities = { ", 'abilities = { magic = "GOOD", ', "court[Aldric].spells: Magic is GOOD"),
        ("age = 25", "age = 25\nrules = 1", "court[Corin].rules: The Chancellor rules the capital"),
        ("age = 25", "age = 25\nrules = 9", "court[Corin].rules: Southport (9) belongs to SOUT"),
        ('army = "IA-1"', 'army = "IA-7"', 'court[Berrin].army: The kingdom has no army "IA-7"'),
        ("noble = 3", "noble = -3", "leanings.callings: Give some calling a weight above 0"),
        ("playable", 'region = "moor"\nplayable', 'region: regions.toml has no region "moor"'),
        ('"Western Pikes"', '"Eastern Pikes"', 'troops[Eastern Pikes].name: "Eastern Pikes" is al'),
        (ARCHERS, f"{ARCHERS}\nmovement = 13", "troops[Western Bowmen].movement: 13 is out of"),
        (ARCHERS, f"{ARCHERS}\nleast = 9\ngreatest = 8", "troops[Western Bowmen].least: It is ab"),
        ("mercenary", "price = 5\nmercenary", "troops[Western Sellswords].price: Mercenaries cost"),
    ],
    HILL: [("[10, 8]", "[10, 22]", "goals: Open Deep (22) cannot be reached by land")],
    "scenario.toml": [
        ("format = 1", "format = 3\nmoons = 2", "format: This version of Hyboria reads only"),
        ('"WEST"', '"VALE"', 'recommended: "VALE" is not a playable kingdom. Choose from: EAST'),
        ("born = 13", "born = 22", "wanderer.born: Open Deep (22) is a seazone"),
    ],
    "provinces.toml": [
        ("OP = 60", "OP = 55", "provinces[1].terrains: The shares come to 95"),
        ("OP = 60", "SO = 60", "provinces[1].terrains.SO: Only a seazone has ocean"),
        ("OP = 60", "XX = 60", 'provinces[1].terrains.XX: "XX" is not one of: OP (open)'),
        ("OP = 60", "OP = 30, open = 30", "provinces[1].terrains.open: This is given twice"),
        ('"Oxlea"', '"Westhaven"', "provinces[4].name: Province 1 is called Westhaven too"),
    ],
    "map.json": [
        ("[2, 3, 21]", "[2, 3, 4, 21]", "neighbours.1: 1 lists 4, but 4 does not list 1"),
        ("[2, 3, 21]", "[1, 2, 3, 21]", "neighbours.1: A province cannot border itself"),
        ("[2, 3, 21]", "[2, 3, 21, 40]", "neighbours.1: There is no province 40"),
        ('"1": ', '"40": [], "1": ', "neighbours.40: There is no province 40"),
        ("[2, 3, 21],", "[2, 3, 21]", "line 5: This is not valid JSON"),
    ],
    "routes.toml": [
        ("13, 6, 5", "13, 5", "routes[the Fur Road].path: Frostwaste (13) does not border Thorn"),
        ("[23, 22, 21, 1]", "[23]", "routes[the Salt Run].path: A route needs at least two"),
    ],
    "areas.toml": [
        ('id = "PA-13"', 'id = "IA-1", province = 13', "areas[WILD].armies[IA-1].id: An area has"),
    ],
    "adventures.toml": [
        ("{hero}", "{name}", "adventures[The Robbers' Mill].opening: {name} is not a placeholder"),
        ("{hero}", "{hero", "adventures[The Robbers' Mill].opening: { is not a placeholder"),
        ('{ wealth = "GOOD" }', "{}", "adventures[The Robbers' Mill].reward: Give wealth"),
        (', ability = "combat"', "", "adventures[The Worm of the Crags].reward.artefact: It does"),
    ],
}


@pytest.mark.parametrize(
    ("file", "old", "new", "told"),
    [
        pytest.param(file, old, new, told, id=told)
        for file, mistakes in MISTAKES.items()
        for old, new, told in mistakes
    ],
)
def test_one_mistake_is_one_fault_named_by_file_and_field(draft, file, old, new, told):
    draft.change(file, old, new)
    [fault] = draft.faults()
    assert fault.startswith(f"{file}: {told}")


def test_least_shares_must_leave_room_for_each_other(draft):
    draft.change(WEST, ARCHERS, f"{ARCHERS}\nleast = 60")
    draft.change(WEST, 'class = "pikemen"', 'class = "pikemen"\nleast = 50')
    assert draft.faults() == [
        f"{WEST}: troops: The least shares come to 110. Lower them to 100 or less."
    ]


def test_an_island_with_no_borders_is_cut_off(draft):
    draft.change("map.json", '"15": [12, 14]', '"15": []')
    draft.change("map.json", "[8, 11, 15]", "[8, 11]")
    draft.change("map.json", "[8, 13, 15]", "[8, 13]")
    [fault] = draft.faults()
    assert fault.startswith("map.json: neighbours: Nothing joins 15 to the rest of the map")


def test_every_fault_is_reported_at_once_and_none_is_blamed_on_a_neighbour(draft):
    draft.change(WEST, "treasury", "tresury")
    draft.change(WEST, '"hero"', '"champion"')
    draft.change(HILL, "capital = 12", "capital = 1")
    draft.change("routes.toml", "13, 6, 5", "13, 5")
    assert [fault.split(": ")[:2] for fault in draft.faults()] == [
        [HILL, "capital"],
        [WEST, "tresury"],
        [WEST, "court[Corin].calling"],
        ["routes.toml", "routes[the Fur Road].path"],
    ]


def test_two_kingdoms_may_not_bear_the_same_arms(draft):
    for file in (WEST, HILL):
        draft.change(file, "playable", f"{ARMS}\nplayable")
    assert draft.faults() == [f"{WEST}: arms: HILL bears these arms too. Change one."]


def test_two_regions_whose_names_differ_only_in_spelling_are_not_taken_for_one(draft):
    draft.write("regions.toml", '[regions.far-north]\n[regions."Far North"]\n')
    assert draft.faults() == [
        "regions.toml: regions.Far North: Two regions have this name. Rename one."
    ]
