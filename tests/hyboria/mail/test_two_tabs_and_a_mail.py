"""Two tabs and a mail edit one sheet in any order, and nothing that was saved is lost unseen.

The sheet is judged as a set of facts: each line's kind of order, each field that is filled in, and
each standing command. A fact may go only if whoever took it off was shown it: on the page, in a
question, or in the mail's receipt.
"""

import random
from collections import Counter
from typing import NamedTuple

import pytest
from django.utils import timezone

from engine.catalogue.orders import order_kinds
from engine.orders.sheet.order import Declaration
from games.locking import mail_arrived_at
from games.order_codes import code_for
from hyboria.mail.receiving import Outcome, receive
from orders.page.form_values import typed_of
from orders.working_sheet import STANDS, home_of
from orders.writing import OpenSheet
from tests.support.games import player
from tests.support.mail import ORDERS, message, subscribe
from tests.support.sheets import Tab, come_to_battle

ACTS = 60
BATTLE, DEFENCE, NAME = "f-battle-orders-5", "f-defence-orders-2", "d-name"
TITLES = {
    "c-WEST-3": "Corin",
    "c-WEST-4": "Delia",
    BATTLE: "Battle in",
    DEFENCE: "Defence of",
    NAME: "Name an army",
}
FIELDS = {
    "adventure": {STANDS: ["", "on"]},
    "actively-rule": {STANDS: ["", "on"]},
    "bless": {"province": ["1", "2", "3"], STANDS: ["", "on"]},
    "battle-orders": {
        "lines": ["", "1 2", "3 4", "5 6"],
        "loss_acceptance": ["", "Light", "Heavy"],
        "disengage": ["", "Centre"],
    },
    "defence-orders": {"ambush": ["", "on"], "decline": ["", "on"], "hidden": ["", "on"]},
    "name-army": {"name": ["Lions", "Wolves", "Ravens"]},
}
KINDS = {
    "c-WEST-3": ["adventure", "actively-rule"],
    "c-WEST-4": ["adventure", "bless"],
    BATTLE: ["battle-orders"],
    DEFENCE: ["defence-orders"],
    NAME: ["name-army"],
}
START = {"bless": {"province": "1"}, "name-army": {"army": "IA-2", "name": "Boars"}}
MAILED = [
    ["WEST-3 Adventure", "WEST-3 Actively Rule"],
    ["WEST-4 Bless 2", "WEST-4 Adventure"],
    ["Battle in 5: Lines 7 8; Losses Total", "Battle in 5: Losses Light"],
    ["Defence of 2: Terrain HI; Ambush"],
    ['Name IA-2 "Hounds"'],
]


class Fact(NamedTuple):
    line: str
    field: str
    value: str


def line_of(order):
    return NAME if isinstance(order, Declaration) else home_of(order)


def facts_on(working):
    facts = {Fact(key, STANDS, "on") for key in working.standing}
    for order in working.orders:
        line, typed = line_of(order), typed_of(order)
        if line not in (BATTLE, DEFENCE):
            facts.add(Fact(line, "kind", order.kind()))
        for field in FIELDS[order.kind()]:
            values = (text for text in typed.get(field, ()) if text != "Standard")
            facts |= {Fact(line, field, value) for value in values}
    return facts


def is_in(fact, clash):
    told = f"{clash['about']} {clash['theirs']}".lower().replace(" ", "-")
    if fact.value == "on":
        sought = fact.field
    elif fact.field == "kind":
        sought = order_kinds()[fact.value].title
    else:
        sought = f"({fact.value})" if fact.field == "province" else fact.value
    return clash["about"].startswith(TITLES[fact.line]) and sought.lower().replace(" ", "-") in told


class Story:
    def __init__(self, game, seed):
        self.dice, self.seen = random.Random(seed), Counter()
        self.tabs = [Tab(game, "WEST"), Tab(game, "WEST")]
        self.seat, self.code = self.tabs[0].seat, code_for(self.tabs[0].seat, game.current_turn())
        self.shown = {tab: self.working() for tab in self.tabs}
        self.mailbox, self.saved_at = [], timezone.now()

    def working(self):
        return OpenSheet(self.seat).working

    def act(self):
        acts = {self.write: 12, self.remove: 1, self.clear: 1, self.reverse: 4, self.reload: 1}
        (act,) = self.dice.choices([*acts, None], [*acts.values(), 4])
        if act:
            act(self.dice.choice(self.tabs))
        elif self.mailbox:
            self.collect()
        else:
            self.send_mail()

    def reload(self, tab):
        self.shown[tab.reload()] = self.working()

    def write(self, tab):
        """Change one control, and post the whole form as the page shows it."""
        dice, line = self.dice, self.dice.choice([*KINDS])
        written_on = (k for k, e in self.shown[tab].entries.items() if line_of(e.order) == line)
        key = next(written_on, line)
        old = self.shown[tab].order_on(key)
        kind = old.kind() if old and dice.random() < 0.8 else dice.choice(KINDS[line])
        same = old is not None and old.kind() == kind
        form = typed_of(old) if same else {"terrain": "HI"} | START.get(kind, {})
        if old and self.shown[tab].standing.get(key) == old:
            form[STANDS] = "on"
        field = dice.choice([*FIELDS[kind]])
        form[field] = dice.choice(FIELDS[kind][field])
        written = Fact(line, field, form[field])
        is_news = form[field] and written not in facts_on(self.shown[tab])

        def meant(fact):
            return fact.line == line and (fact.field == field or (old and not same))

        posted = {name: value for name, value in form.items() if value}
        if self.ask(tab, meant, "write", line=key, kind=kind, **posted) and is_news:
            assert written in facts_on(self.working())

    def remove(self, tab):
        if entries := self.shown[tab].entries:
            key = self.dice.choice([*entries])
            line = line_of(entries[key].order)
            self.ask(tab, lambda fact: fact.line == line, "remove", line=key)

    def clear(self, tab):
        if self.ask(tab, lambda fact: fact.field != STANDS, "clear"):
            assert self.working().orders == []

    def reverse(self, tab):
        if tab.steps:
            self.ask(tab, lambda fact: True, self.dice.choice(sorted(tab.steps)))

    def ask(self, tab, meant, action, **fields):
        """Make an edit, answer any question by chance, and say whether all of it was taken."""
        before, shown, choice = self.working(), facts_on(self.shown[tab]), "mine"
        answer = tab.do(action, **fields)
        if clashes := answer.get("clashes", []):
            assert self.working().contents == before.contents
            assert self.shown[tab].contents != before.contents or action in ("undo", "redo")
            choice = self.dice.choice(["mine", "theirs"])
            answer = tab.choose(choice)
        after = self.shown[tab] = self.working()
        assert answer["revision"] == OpenSheet(self.seat).revision
        for fact in facts_on(before) - facts_on(after):
            overruled = choice == "mine" and any(is_in(fact, clash) for clash in clashes)
            assert overruled or (fact in shown and meant(fact)), (fact, action, fields, clashes)
        if set(after.orders) != set(before.orders):
            self.saved_at = timezone.now()
        self.seen["asked" if clashes else "merged" if shown != facts_on(before) else "plain"] += 1
        return choice == "mine" and "unsaved" not in answer

    def send_mail(self):
        lines = [self.dice.choice(each) for each in self.dice.sample(MAILED, 3)]
        self.mailbox.append((timezone.now(), lines))
        if self.dice.random() < 0.5:
            self.collect()

    def collect(self):
        (arrived, lines), before = self.mailbox.pop(), self.working()
        with mail_arrived_at(arrived):
            result = receive(bytes(message("\n".join([f"Authentication: {self.code}", *lines]))))
        after, overtaken = self.working(), arrived < self.saved_at
        assert (result.outcome == Outcome.SAVED) != overtaken, result.text
        if overtaken:
            assert after.contents == before.contents
        else:
            assert set(lines) <= set(map(str, after.orders))
        assert after.standing == before.standing
        receipt = " ".join(result.text.split())
        for order in set(before.orders) - set(after.orders):
            head, _, clauses = str(order).partition(": ")
            assert all(part in receipt for part in (head, *clauses.split("; "))), order
        self.seen["overtaken" if overtaken else "mailed"] += 1


@pytest.mark.parametrize("seed", range(4))
def test_no_acknowledged_change_disappears_unless_its_remover_was_shown_it(game, settings, seed):
    settings.HYBORIA_MAIL, settings.HYBORIA_ORDERS_ADDRESS = True, ORDERS
    come_to_battle(game)
    subscribe(player(game, "WEST"))
    story = Story(game, seed)
    for _ in range(ACTS):
        story.act()
    assert story.seen.keys() >= {"asked", "merged", "plain"}
    assert story.seen["mailed"] + story.seen["overtaken"]
