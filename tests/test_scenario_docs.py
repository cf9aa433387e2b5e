"""The opening of docs/scenarios.md, followed as a GM would follow it."""

import shlex

from django.core.management import call_command
from markdown_it import MarkdownIt

from games.models import Game
from kingdoms.reporting.stored import report_text
from kingdoms.storage import tuning_of
from tests.support.games import run
from tests.support.processes import ROOT


def steps():
    page = (ROOT / "docs" / "scenarios.md").read_text(encoding="utf-8")
    return [each for each in MarkdownIt().parse(page.split("\n## ")[1]) if each.type == "fence"]


def test_a_gm_goes_from_nothing_to_a_world_with_its_own_words_and_tuning(db, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for step in steps():
        if step.info == "sh":
            for line in step.content.splitlines():
                call_command(*shlex.split(line)[1:])
        else:
            name = step.content.splitlines()[0].removeprefix("# ")
            with (tmp_path / "my-world" / name).open("a", encoding="utf-8") as file:
                file.write(step.content)

    game = Game.objects.get()
    tuning = tuning_of(game)
    assert (tuning.war.invasion_cost, tuning.rules.rebellions) == (100, False)
    assert tuning.calendar.ice_age == (18, 22)
    run(game)
    report = report_text(game, game.seats.first().kingdom, 1)
    assert " crowns" in report
    assert "Steward" in report
    assert "talent" not in report.lower()
