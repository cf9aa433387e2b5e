"""The battle form: the Battle Intelligence Summary, and the field on which lines are drawn up."""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from engine.orders.war.forms import BattleOrders
from engine.view.court import Courtier
from engine.view.wars import WaitingBattle
from engine.world.army_facts import tally
from engine.world.battle_posts import may_cast
from engine.world.scenario import TroopType
from engine.world.terms import Post, Section
from engine.world.tuning.battle import BattleTuning
from orders.page.field_marks import Cell, FieldFault, closing_up, faults_on_the_field
from orders.page.war_forms import FormLine, Tick
from orders.page.widgets import Option, Widget, sentence
from orders.working_sheet import Formation

FIELDS = BattleOrders.fields()


@dataclass(frozen=True)
class Piece:
    """A troop as it is shown on the field."""

    number: int
    type: TroopType
    experience: int
    company: str  # the characters who stand with it
    placed: bool

    @cached_property
    def html(self) -> SafeString:
        """It stands in the reserve, hidden, even while it is in the lines."""
        return render_to_string("orders/lines/piece.html", {"piece": self})


@dataclass(frozen=True)
class FieldPlace:
    """One place in the lines."""

    section: Section
    piece: Piece | None
    fault: FieldFault | None
    advances: int  # the line, from 1, to which its troop closes up; 0 if it stays
    coming: Piece | None  # the troop that closes up into it, if it is empty


@dataclass
class BattleLine(FormLine[BattleOrders]):
    template = "battle"

    @property
    def rules(self) -> BattleTuning:
        return self.context.tuning.battle

    @property
    def battle(self) -> WaitingBattle:
        return self.context.view.wars.battles[self.blank.province]

    @property
    def name(self) -> str:
        return f"Battle in {self.place}"

    @property
    def idle(self) -> str:
        return "" if self.is_written else "is left to its commander"

    @property
    def enemy(self) -> str:
        return self.context.name(self.battle.enemy)

    @property
    def formations(self) -> list[Formation]:
        return self.checker.sheet.working.formations

    def basis(self) -> object:
        return self.formations

    @cached_property
    def present(self) -> list[Courtier]:
        court = self.context.characters
        return [court[who] for who in self.battle.characters if who in court]

    @cached_property
    def estimate(self) -> list[tuple[TroopType, int]]:
        types = self.context.scenario.troop_types
        return [(types[key], count) for key, count in self.battle.estimate.items() if count]

    def muster(self) -> list[tuple[TroopType, int]]:
        types = self.context.scenario.troop_types
        return [(types[key], count) for key, count in tally(self.battle.troops).items()]

    @property
    def enemy_strength(self) -> int:
        return sum(self.battle.estimate.values())

    @cached_property
    def pieces(self) -> list[Piece]:
        types, placed = self.context.scenario.troop_types, {n for line in self.grid for n in line}
        return [
            Piece(n, types[troop.type], troop.experience, self._company(n), n in placed)
            for n, troop in enumerate(self.battle.troops, 1)
        ]

    def _company(self, troop: int) -> str:
        return ", ".join(who.name for who in self.present if (who.id, troop) in self.form.places)

    @cached_property
    def grid(self) -> list[list[int | None]]:
        """Every line at its full width, holding only troops that are there."""
        width = len(self.rules.columns(self.battle.terrain))
        listed = range(len(self.battle.troops) + 1)
        lines = [*self.form.lines, *[()] * self.rules.lines][: self.rules.lines]
        return [
            [n if n in listed else None for n in [*row, *[None] * width][:width]] for row in lines
        ]

    def written_lines(self) -> list[str]:
        return self.typed["lines"]

    def sections(self) -> list[tuple[Section, int]]:
        return [
            (section, len(list(run)))
            for section, run in groupby(self.rules.columns(self.battle.terrain))
        ]

    @cached_property
    def faults(self) -> list[FieldFault]:
        reason = self.checker.verdict.reasons.get(self.form)
        return faults_on_the_field(self.context, self.form, self.grid, reason)

    @cached_property
    def moves(self) -> dict[Cell, Cell]:
        return closing_up(self.grid)

    def rows(self) -> list[list[FieldPlace]]:
        pieces = {
            (depth, column): self.pieces[troop - 1]
            for depth, line in enumerate(self.grid)
            for column, troop in enumerate(line)
            if troop
        }
        coming = {to: pieces[start] for start, to in self.moves.items() if to not in pieces}

        def place(cell: Cell, section: Section) -> FieldPlace:
            fault = next((each for each in self.faults if cell in each.cells), None)
            advances = self.moves[cell][0] + 1 if cell in self.moves else 0
            return FieldPlace(section, pieces.get(cell), fault, advances, coming.get(cell))

        sections = self.rules.columns(self.battle.terrain)
        return [
            [place((depth, column), section) for column, section in enumerate(sections)]
            for depth in range(len(self.grid))
        ]

    def reserve(self) -> list[tuple[Piece, FieldFault | None]]:
        return [
            (piece, next((each for each in self.faults if piece.number in each.troops), None))
            for piece in self.pieces
        ]

    def places(self) -> list[Widget]:
        write, places = FIELDS["places"].parts[0].write, dict(self.form.places)
        depth = {troop: n for n, line in enumerate(self.grid, 1) for troop in line}
        menus = []
        for who in self.present:
            options: list[Option] = [("", "Wherever the commander likes")]
            for piece in self.pieces:
                if piece.placed or places.get(who.id) == piece.number:
                    where = f"line {depth[piece.number]}" if piece.placed else "in reserve"
                    label = f"{piece.number}. {piece.type.name}, {where}"
                    options.append((write((who.id, piece.number)), label))
            text = write((who.id, places[who.id])) if who.id in places else ""
            label = f"{who.name} stands with"
            menus.append(Widget("places", label, "menu", text, options, suffix=who.id))
        return menus

    def posts(self) -> list[Widget]:
        write, holders = FIELDS["posts"].parts[0].write, dict(self.form.posts)
        ground = BattleOrders(province=self.blank.province, lines=self.form.lines)
        menus = []
        for post in Post:
            options = [
                (write((post, who.id)), who.name)
                for who in self.present
                if holders.get(post) == who.id or self.allows(ground, posts=((post, who.id),))
            ]
            if options:
                text = write((post, holders[post])) if post in holders else ""
                label, options = (
                    f"{sentence(post.label)} commander",
                    [("", "Commander’s choice"), *options],
                )
                menus.append(Widget("posts", label, "menu", text, options, suffix=post))
        return menus

    def spells(self) -> list[Widget]:
        write, menus = FIELDS["spells"].parts[0].write, []
        for who in self.present:
            chosen = [spell for caster, spell in self.form.spells if caster == who.id]
            for turn in range(self.rules.magic.spells_a_caster):
                word = "then casts" if turn else "casts"
                earlier, this = chosen[:turn], chosen[turn : turn + 1]
                able = [
                    s for s in who.spells if may_cast(self.rules, s, earlier, self.battle.terrain)
                ]
                if len(earlier) == turn and (offered := dict.fromkeys([*able, *this])):
                    blank = "Nothing" if turn else "Commander’s choice"
                    options = [("", blank), *((write((who.id, s)), s.label) for s in offered)]
                    text = write((who.id, this[0])) if this else ""
                    label, suffix = f"{who.name} {word}", f"{who.id}-{turn}"
                    menus.append(Widget("spells", label, "menu", text, options, suffix=suffix))
        return menus

    def disengaging(self) -> list[Tick]:
        write = FIELDS["disengage"].parts[0].write
        return [
            (write(section), sentence(section.label), section in self.form.disengage)
            for section, _ in self.sections()
        ]

    def moment(self) -> Widget:
        return self.menu("disengage_at", "When", self.blank)

    def losses(self) -> Widget:
        menu = self.menu("loss_acceptance", "Withdraw after losses that are", self.blank)
        read = FIELDS["loss_acceptance"].read
        return menu.offering((v, f"{label} ({read(v).share:.0%})") for v, label in menu.options)
