"""The tables of the chapter on vassals and the crown."""

from engine.optional.black_magic.spells import CASTINGS
from engine.optional.ranks.requirements import Asked
from engine.world.ranks import Rank
from engine.world.rule_table import RuleTable
from engine.world.state.temple import HonoraryTitle
from engine.world.tuning import Tuning
from kingdoms.reporting.ambition_tables import ASKED


def ranks(tuning: Tuning) -> RuleTable:
    rules = tuning.rules
    counts = {
        Asked.CASTLE: rules.castles,
        Asked.TREASURY: True,
        Asked.TROOPS: True,
        Asked.MAGIC: rules.black_magic,
        Asked.FAITH: rules.faith,
        Asked.GOLD_RAIDS: rules.booty,
        Asked.SLAVE_RAIDS: rules.booty,
    }

    def besides(rank: Rank) -> str:
        needs = {asked: getattr(tuning.ranks.table[rank], asked.name.lower()) for asked in counts}
        asked = (f"{ASKED[each]}: {n:,}" for each, n in needs.items() if n and counts[each])
        return "the crown" if rank is Rank.HIGH_KING else "; ".join(asked)

    rows = [
        [rank.label, str(rank.number), f"{row.might}%", str(row.vassals or "–"), besides(rank)]
        for rank, row in sorted(tuning.ranks.table.items(), key=lambda each: each[0].number)
        if rules.crown or rank is not Rank.HIGH_KING
    ]
    return RuleTable(
        "The ranks", ["Rank", "Number", "More force", "Vassals", "It also needs"], rows
    )


def castle_classes(tuning: Tuning) -> RuleTable:
    numbers = tuning.castles
    rows = [
        [
            str(n),
            f"{numbers.cost_of(n):,}",
            f"{numbers.defence * n:.0%}",
            f"{numbers.tax * (n - 1):.0%}",
        ]
        for n in range(1, numbers.highest + 1)
    ]
    header = ["Class", "Talents, from the class below", "More force", "More tax"]
    return RuleTable("The classes of castle", header, rows)


def temple_titles(tuning: Tuning) -> RuleTable:
    steps = enumerate(zip(list(HonoraryTitle)[1:], tuning.faith.titles, strict=True), 1)
    rows = [[t.label, str(faith), f"{tuning.faith.title_tax * n:.0%}"] for n, (t, faith) in steps]
    return RuleTable("The temple’s titles", ["Title", "Faith", "More tax"], rows)


def great_spells(tuning: Tuning) -> RuleTable:
    rows = [
        [kind.great_spell.label, str(row.level), str(row.blood), kind.summary()]
        for kind in CASTINGS
        if tuning.rules.allow(kind.needs)
        for row in [tuning.black_magic.spells[kind.great_spell]]
    ]
    return RuleTable("The great spells", ["Spell", "Level", "Adder blood", "What it does"], rows)


TABLES = {each.__name__: each for each in (ranks, castle_classes, temple_titles, great_spells)}
