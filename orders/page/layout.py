"""A whole sheet: its lines in their sections, and the summary that stands beside them."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from django.utils.safestring import SafeString, mark_safe

from engine.forecast import Forecast, forecast, needless_crowds
from engine.optional.night.attacks import AttackByNight
from engine.orders.court.appointments import AppointMonarch
from engine.orders.diplomacy.alliances import IntentToAlly
from engine.orders.sheet.order import Command, WarForm
from engine.orders.war.forms import BattleOrders, DefenceOrders, InvasionOrders, RaidOrders
from engine.orders.war.intents import IntentToInvade
from games.wording import say
from kingdoms import page_cache
from kingdoms.reporting.guide import Progress
from orders.campaigns import absentees
from orders.page import bargain_lines, commands
from orders.page.bargain_lines import PledgesLine
from orders.page.battle_form import BattleLine
from orders.page.checker import SheetChecker
from orders.page.commands import CommandLine, ManyLine
from orders.page.declaration_menu import declaration_menu
from orders.page.lines import DeclarationLine, SheetLine, StrayLine
from orders.page.offer_form import offer_lines
from orders.page.prompts import prompts
from orders.page.troops import troop_lines
from orders.page.war_forms import AttackLine, DefenceLine, InvasionLine, RaidLine
from orders.working_sheet import LOOSE, command_key, home_of
from orders.writing import OpenSheet

MOST_IDLERS = 8  # more are counted, not named


@dataclass(frozen=True)
class OpenPoint:
    """Something that is wrong or undecided, and the line on which to settle it."""

    key: str
    tone: str
    name: str
    text: str


class Layout:
    court_columns = tuple(commands.ABILITY_HEADS.items())

    def __init__(self, sheet: OpenSheet, court: str = "") -> None:
        """The blank offer is addressed to `court`, if that is one to which an offer can go."""
        self.sheet, self.checker = sheet, SheetChecker(sheet)
        checker, context = self.checker, self.checker.context
        court_lines = list(commands.characters(checker))
        self.troop_types = troop_lines(checker)
        self.troops = {troop.key: troop for line in self.troop_types for troop in line.members}
        self.sections: dict[str, list[SheetLine]] = {
            "answers": [*bargain_lines.replies(checker), *bargain_lines.promises(checker)],
            "wars": [
                *(BattleLine(checker, home_of(b), b) for b in BattleOrders.blanks(context)),
                *(InvasionLine(checker, home_of(b), b) for b in InvasionOrders.blanks(context)),
                *(RaidLine(checker, home_of(b), b) for b in RaidOrders.blanks(context)),
            ],
            "characters": self._with_many("characters", court_lines, court_lines),
            "armies": list(commands.armies(checker)),
            "troops": self._with_many("troops", self.troop_types, [*self.troops.values()]),
            "offers": [
                *bargain_lines.sent_offers(checker),
                *offer_lines(checker, court),
                *bargain_lines.allies(checker),
            ],
            "declarations": list(prompts(checker)),
            "defence": [DefenceLine(checker, home_of(b), b) for b in DefenceOrders.blanks(context)],
        }
        self.lines = {line.key: line for lines in self.sections.values() for line in lines}
        placed = {*self.lines, *(key for line in self.lines.values() for key in line.stands_for)}
        for key, entry in sheet.working.entries.items():
            if key not in placed and (entry.order or key.startswith(LOOSE)):
                stray = isinstance(entry.order, Command | WarForm)
                self.lines[key] = (StrayLine if stray else DeclarationLine)(checker, key)
                self.sections["declarations"].append(self.lines[key])

    def _with_many(
        self, name: str, lines: Sequence[SheetLine], members: list[CommandLine]
    ) -> list[SheetLine]:
        return [*lines, ManyLine(self.checker, f"many-{name}", members)] if lines[1:] else [*lines]

    def line_for(self, key: str) -> SheetLine | None:
        """The line that shows what is written under a key. A troop's is that of its type."""
        return self.lines.get(self.troops[key].drawn_on if key in self.troops else key)

    @cached_property
    def html(self) -> dict[str, SafeString]:
        """The lines of every section."""
        return self.html_of(self.sections)

    def html_of(self, sections: Collection[str]) -> dict[str, SafeString]:
        drawn = self.drawn(sections)
        return {
            name: mark_safe("".join(drawn[line.key] for line in self.sections[name]))
            for name in sections
        }

    def drawn(self, sections: Collection[str]) -> dict[str, SafeString]:
        """These sections' lines, by key. Only those that changed since last shown are rendered.

        The cache has one entry for the sheet, which holds each line with its signature.
        """
        entry = page_cache.key_of("lines", self.checker.setting)
        kept: dict[str, tuple[str, SafeString]] = page_cache.read(entry) or {}
        lines = [line for name in sections for line in self.sections[name]]
        fresh = {
            line.key: (line.signature, line.html())
            for line in lines
            if line.key not in kept or kept[line.key][0] != line.signature
        }
        if fresh:
            kept = {key: each for key, each in kept.items() if key in self.lines} | fresh
            page_cache.write(entry, kept)
        return {line.key: kept[line.key][1] for line in lines}

    def keys_of(self, sections: Collection[str]) -> dict[str, list[str]]:
        return {name: [line.key for line in self.sections[name]] for name in sections}

    def menu(self) -> SafeString:
        """The declarations that can be made."""
        return declaration_menu(self.checker)

    def progress(self) -> Progress:
        """What the guide may say of the sheet. An illegal order declares nothing."""
        entries = self.sheet.working.entries.values()
        advised = {entry.order for entry in entries if entry.reason and not entry.armies}
        intents = self.checker.context.given(IntentToInvade)
        return Progress(
            advised=bool(advised),
            proposed=[order.province for order in intents if order in advised],
            declared=[order.province for order in intents if order not in advised],
        )

    @cached_property
    def forecast(self) -> Forecast:
        return forecast(self.checker.context)

    @cached_property
    def open_points(self) -> list[OpenPoint]:
        """Errors, then the unfinished, unwise and undecided; of each, wars and answers first."""
        tones = ("error", "unfinished", "warning", "idle")
        said_once = {
            # Lines of one kind may share a warning; each error must be mended on its own line.
            (each.name, each.text) if each.tone == "warning" else each.key: each
            for each in (*self._matters(), *self._absentees(), *self._crowds())
        }
        wars, answers = ({line.key for line in self.sections[s]} for s in ("wars", "answers"))
        return sorted(
            said_once.values(),
            key=lambda it: (tones.index(it.tone), it.key not in wars, it.key not in answers),
        )

    def _matters(self) -> Iterator[OpenPoint]:
        for line in self.sections["declarations"]:
            # The other prompts will still be there next turn.
            passing = line.kind in (AppointMonarch, IntentToAlly, AttackByNight)
            if passing and not line.is_written and isinstance(line, DeclarationLine):
                yield OpenPoint(line.key, "idle", f"{line.name}:", line.prompt)
        idlers = [line for line in self.sections["characters"] if line.idle]
        counted = {line.key for line in idlers} if len(idlers) > MOST_IDLERS else set()
        if counted:
            yield OpenPoint(idlers[0].key, "idle", f"{len(idlers)} characters", "have no command")
        for line in self.lines.values():
            if isinstance(line, ManyLine) or line.key in counted:
                continue
            if line.idle:
                tone = "unfinished" if isinstance(line, AttackLine) else "idle"
                yield OpenPoint(line.key, tone, line.name, line.idle)
            elif isinstance(line, PledgesLine) and line.last_chance:
                yield OpenPoint(line.key, "unfinished", f"{line.name}:", line.last_chance)
            elif line.trouble:
                text = line.trouble.text
                name = line.name if text.startswith(line.name) else f"{line.name}:"
                yield OpenPoint(line.key, line.state, name, text.removeprefix(line.name).strip())
            elif line.entry.draft:
                text = "awaits your yes or no" if line.question else "is only half filled in"
                yield OpenPoint(line.key, "unfinished", f"{line.name}:", f"the order {text}")
        yield from self._unassigned()

    def _unassigned(self) -> Iterator[OpenPoint]:
        waiting = [line for line in self.troop_types if line.left]
        if waiting:
            count = sum(line.left for line in waiting)
            what = "troops" if waiting[1:] else waiting[0].name
            fate = say("will join the capital's own army")
            yield OpenPoint(waiting[0].key, "idle", f"{count} unassigned {what}", fate)

    def _absentees(self) -> Iterator[OpenPoint]:
        for key, campaign in self.sheet.working.campaigns.items():
            line = self.lines.get(key)
            if not line or line.trouble:
                continue
            if armies := ", ".join(absentees(self.checker.context, campaign)):
                attacking = isinstance(line, AttackLine)
                fate = "cannot go as you planned" if attacking else "will not be on the border"
                yield OpenPoint(key, "warning", f"{line.name}:", f"{armies} {fate}")

    def _crowds(self) -> Iterator[OpenPoint]:
        """Each crowd that the turn will leave, unless an order already warns of it."""
        context = self.checker.context
        warned = {text for texts in self.checker.verdict.warnings.values() for text in texts}
        keys = {
            army.province: command_key(army.id)
            for army in context.armies.values()
            if command_key(army.id) in self.lines
        }
        for province, warning in needless_crowds(context, self.forecast).items():
            if warning not in warned:
                yield OpenPoint(keys.get(province, "summary"), "warning", "Crowding:", warning)

    @property
    def grave(self) -> list[OpenPoint]:
        """What the player would be sorry to have handed in."""
        return [point for point in self.open_points if point.tone in ("error", "unfinished")]
