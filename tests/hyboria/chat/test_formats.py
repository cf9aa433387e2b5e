"""What people typed stays text in each service's format, and a post keeps to its limits."""

import json
import re
from dataclasses import replace
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from games.time_words import Deadline
from hyboria.chat.formats import ChatMessage, address_to_post_to, body_for

DISCORD, SLACK, OTHER = "/api/webhooks/1/a", "/services/T/B/a", "/hooks/a"
DUE = Deadline(4, datetime(2030, 1, 1, 12, tzinfo=UTC))
MESSAGE = ChatMessage("Friends", "Turn 3 has run.", ["Shem fell."], DUE, ZoneInfo("UTC"), "")
TYPED = (
    "@everyone <@1> <!channel> [a](https://bad.example) <https://bad.example|b> discord.gg/x"
    "\n# ||*c*|| `d` \\_"
)


def test_discords_post():
    assert body_for(DISCORD, MESSAGE) == {
        "content": "**Friends**\nTurn 3 has run.\n- Shem fell.\n"
        "Turn 4 is due on <t:1893499200:F> (<t:1893499200:R>).",
        "allowed_mentions": {"parse": []},
        "flags": 4,
    }


def test_slacks_post():
    body = body_for(SLACK, replace(MESSAGE, link="https://play.example.org/games/1/"))
    assert body["text"] == "Friends: Turn 3 has run."
    assert [(block["text"]["type"], block["text"]["text"]) for block in body["blocks"]] == [
        ("plain_text", "Friends"),
        ("plain_text", "Turn 3 has run.\n• Shem fell."),
        (
            "mrkdwn",
            "Turn 4 is due on <!date^1893499200^{date_long} at {time}|"
            "Tuesday 1 January at 12:00 UTC>.\n<https://play.example.org/games/1/|Open the game>",
        ),
    ]


def test_another_service_gets_the_deadline_in_words():
    assert body_for(OTHER, MESSAGE)["text"].endswith("due on Tuesday 1 January at 12:00 UTC.")


@pytest.mark.parametrize("path", [DISCORD, "/api/v6/webhooks/1/a"])
def test_discord_is_asked_in_a_version_that_counts_in_seconds_and_a_thread_is_kept(path):
    address = address_to_post_to(f"{path}?thread_id=7&wait=false")
    assert address == "/api/v10/webhooks/1/a?thread_id=7&wait=true"


@pytest.mark.parametrize("path", [DISCORD, SLACK, OTHER])
def test_what_was_typed_mentions_nobody_and_links_nowhere(path):
    typed = replace(MESSAGE, title=TYPED, text=TYPED, news=[TYPED], due=None)
    sent = json.dumps(body_for(path, typed), ensure_ascii=False)
    assert "everyone" in sent
    assert not re.search(r"@\w|<|://|bad\.example|discord\.gg", sent)


def test_what_was_typed_is_no_markdown():
    content = body_for(DISCORD, replace(MESSAGE, text=TYPED, news=[], due=None))["content"]
    _, line = content.splitlines()
    assert not set(re.sub(r"\\.", "", line)) & set("*_`|#[]\\")


@pytest.mark.parametrize("letter", ["a", "*", "@", "🐉"])
def test_a_long_post_loses_news_but_not_its_deadline(letter):
    long = replace(MESSAGE, title=letter * 100, text=letter * 999, news=[letter * 150] * 60)
    content = body_for(DISCORD, long)["content"]
    header, told, foot = (block["text"]["text"] for block in body_for(SLACK, long)["blocks"])

    assert len(content.encode("utf-16-le")) <= 2 * 2000
    assert re.search(r"The chronicle has \d+ more.\nTurn 4 is due", content)
    assert len(header) <= 150 and len(told) <= 3000 and foot.startswith("Turn 4 is due")
