import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command


def battle(*extra):
    out = StringIO()
    armies = ["--attacker", "15 heavy-infantry", "--defender", "10 heavy-infantry"]
    call_command("battle", *armies, "--terrain", "OP", "--runs", "20", *extra, stdout=out)
    return out.getvalue()


def test_it_gives_the_odds_as_json_with_no_database_and_the_seed_fixes_them():
    odds = json.loads(battle("--json", "--seed", "7"))
    assert odds["runs"] == odds["attacker_wins"] + odds["defender_wins"] == 20
    assert odds["attacker_wins"] > odds["defender_wins"]
    assert odds["attacker_mean_losses"] < odds["defender_mean_losses"]
    assert odds == json.loads(battle("--json", "--seed", "7")) != json.loads(battle("--json"))


def test_it_gives_the_odds_in_words_and_can_tell_a_battle():
    told = battle("--tell")
    assert "Attacker: 15 Heavy Infantry\n  wins " in told and "\n\nThe charge. " in told


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--runs", "0"], "--runs: give a whole number"),
        (["--runs", "many"], "--runs: give a whole number"),
        (["--terrain", "XX"], "--terrain: There is no terrain 'XX'"),
        (["--terrain", "DO"], "Heavy Infantry cannot fight at sea"),
        (["--defender", "3 dragons\nof old"], "--defender: There is no troop type 'dragons'"),
    ],
)
def test_a_bad_argument_gets_one_clear_line(arguments, message):
    with pytest.raises(CommandError, match=message) as refusal:
        battle(*arguments)
    assert "\n" not in str(refusal.value)
