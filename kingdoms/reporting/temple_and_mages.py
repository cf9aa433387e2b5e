"""The report's parts on faith, on black magic, and on slaves, bounties and the dragon."""

from battles.narration.wording import capital, joined
from engine.optional.black_magic.spells import CASTINGS
from engine.world.state.coven import HIGHEST_MAGIC
from engine.world.state.temple import HonoraryTitle
from engine.world.terms import KingdomCode
from games.wording import say
from kingdoms.narration import talents
from kingdoms.reporting.bare_names import numbered
from kingdoms.reporting.blocks import Block, Cell, Facts, Part, ReportTable, Value
from kingdoms.reporting.context import ReportContext


def temple_parts(context: ReportContext) -> list[Part]:
    """Each rule that is off has no part."""
    return [part for write in (_temple, _mages, _mischief) if (part := write(context))]


def _temple(context: ReportContext) -> Part | None:
    view, numbers = context.view, context.tuning.faith
    if (devotion := view.devotion) is None:
        return None

    def named(code: KingdomCode | None) -> Value:
        if code == view.kingdom:
            return "Ourselves"
        return context.writer.kingdom(code, capital=True) if code else ""

    temple, expected = view.temple, numbers.gift_for(1, devotion.greatest_gift)
    ahead = zip(list(HonoraryTitle)[1:], numbers.titles, strict=True)
    above = [f"{title.label} at {faith} faith" for title, faith in ahead][devotion.title :]
    facts: dict[str, Value] = {
        "Faith": devotion.faith,
        "Expected gift": talents(expected),
        "Favours": devotion.favours or "None",
        "Title": Cell(devotion.honorary_title.label, aside=f"next: {above[0]}" if above else ""),
        "The most faithful": named(temple.holiest),
        "Second in faith": named(temple.second),
        "The least faithful": named(temple.least),
        "Under the ban": named(temple.banned),
        "Has the dragon banner": named(temple.banner),
    }
    opening = [context.prose("temple", expected=expected, neglected=numbers.neglected)]
    if temple.banned == view.kingdom:
        tax, robber = f"{numbers.ban_tax:.0%}", bool(devotion.robbed_on)
        opening.append(
            context.prose("under-the-ban", tax=tax, robber=robber, pardon=numbers.pardon)
        )
    if temple.banner == view.kingdom:
        opening.append(context.prose("dragon-banner", saving=f"{numbers.banner_saving:.0%}"))
    gist = f"Faith {devotion.faith} · {talents(expected)} expected"
    gist += " · we are under the ban" * (temple.banned == view.kingdom)
    return Part("temple", "The temple", [*opening, Facts(facts)], context.chancellor, gist)


def _mages(context: ReportContext) -> Part | None:
    tuning, numbers = context.tuning, context.tuning.black_magic
    if (coven := context.view.coven) is None:
        return None
    reach = min(HIGHEST_MAGIC, coven.level + numbers.most_levels)
    facts: dict[str, Value] = {
        "Level of magic": coven.level,
        "Mages": Cell(str(coven.mages), aside=f"{talents(coven.mages * numbers.wage)} a turn"),
        "Adder blood": coven.blood,
        "Chance to cast": f"{numbers.chance(coven.mages):.0%}",
        f"To reach level {reach}": talents(numbers.cost(coven.level, reach))
        * (reach > coven.level),
    }
    rows: list[dict[str, Value]] = [
        {
            "Spell": kind.great_spell.label,
            "Adder blood": (blood := numbers.blood_for(kind.great_spell, coven.screens)),
            "Ready": "Yes" if blood <= coven.blood else Cell("Too little blood", look="loss"),
            "What it does": say(f"{kind.summary()} {kind.effect(tuning)}".strip()),
        }
        for kind in CASTINGS
        if kind.great_spell in coven.spells
    ]
    first = min(row.level for row in numbers.spells.values())
    opening = context.prose(
        "mages",
        count=len(rows),
        full=len(rows) >= numbers.room(coven.level),
        unskilled=coven.level < first,
        level=first,
    )
    spells = ", ".join(spell.label for spell in coven.spells) or "no spells"
    blocks: list[Block] = [opening, Facts(facts), ReportTable("Our great spells", rows, stack=True)]
    return Part("mages", "The mages", blocks, context.chancellor, f"Level {coven.level} · {spells}")


def _mischief(context: ReportContext) -> Part | None:
    view, tuning = context.view, context.tuning
    blocks: list[Block] = []
    gists: dict[str, str] = {}  # by subject
    if spoils := view.spoils:
        earned, price = tuning.booty.earnings(spoils.slaves), tuning.booty.price
        blocks.append(context.prose("slaves", count=spoils.slaves, earned=earned, price=price))
        gists["slaves"] = numbered(spoils.slaves, "slave") if spoils.slaves else "no slaves"
    if tuning.rules.bounties:
        rows: list[dict[str, Value]] = [
            {say("On the monarch of"): context.writer.power(code, arms=True), say("Talents"): worth}
            for code, worth in sorted(view.bounties.items(), key=lambda each: -each[1])
        ]
        blocks.append(
            context.prose("bounties", ours=view.bounties.get(view.kingdom), count=len(rows))
        )
        blocks.append(ReportTable("Bounties", rows, snug=True))
        gists["bounties"] = numbered(len(rows), "bounty", "bounties") if rows else "no bounties"
    if tuning.rules.dragon:
        wakes = tuning.dragon.next_flight(view.dragon.slain_on)
        asleep = view.today.turn < wakes
        blocks.append(context.prose("dragon", province=view.dragon.seen_in, wakes=wakes * asleep))
        if view.dragon.hoard:
            blocks.append(context.prose("dragon-hoard", hoard=view.dragon.hoard))
        gists["the dragon"] = (
            f"no dragon until turn {wakes}" if asleep else "the dragon is for hire"
        )
    if not blocks:
        return None
    title, gist = joined(list(gists)), " · ".join(gists.values())
    return Part("mischief", capital(title), blocks, context.chancellor, capital(gist))
