"""Affairs of State: the treasury, and where its wealth came from and went."""

from collections import Counter
from collections.abc import Mapping

from engine.world.state.kingdom import Account
from games.wording import say
from kingdoms.narration import talents
from kingdoms.reporting.blocks import Bar, Bars, Block, ReportTable, SideBySide, Value
from kingdoms.reporting.context import ReportContext

_HEADINGS = {
    Account.UPKEEP: "Troop upkeep",
    Account.PREPARATIONS: "Preparations for war",
    Account.PAYING_OFF: "Attacks called off",
    Account.RAISING: "Raising troops",
    Account.ADVENTURE: "Adventures",
    Account.MISSIONS: "Plots and missions",
    Account.VASSALAGE: "Vassals’ dues",
    Account.REBELLION: "Our rebellion",
    Account.CASTLES: "Raising castles",
    Account.BUILDING: "Towns, forts and roads",
    Account.TEMPLE: "The temple",
    Account.SUMMONING: "Offerings to creatures",
    Account.FORGING: "Forging artefacts",
    Account.DRAGON: "The dragon and its slayer",
}


def treasury_blocks(context: ReportContext) -> list[Block]:
    treasury = context.view.treasury
    revenues, expenses = Counter[Account](), Counter[Account]()
    for entry in treasury.ledger:
        if entry.amount:
            (revenues if entry.amount > 0 else expenses)[entry.account] += abs(entry.amount)
    change = treasury.talents - treasury.previous
    opening = context.prose(
        "treasury",
        treasury=treasury,
        owed=-treasury.talents,
        change=change,
        moved=abs(change),
        percent=round(100 * treasury.talents / treasury.norm),
        heaviest=_heading(expenses.most_common(1)[0][0]).lower() if expenses else "",
    )
    if not context.report.played:
        return [opening]
    levels = [_level("Last turn", treasury.previous, "past"), _level("Now", treasury.talents)]
    flows = [
        _level("Revenues", revenues.total(), "in"),
        _level("Expenses", expenses.total(), "out"),
    ]
    return [
        opening,
        SideBySide([Bars("The treasury", levels), Bars("Revenues and expenses", flows)]),
        SideBySide([_breakdown("Revenues", revenues), _breakdown("Expenses", expenses)]),
    ]


def _level(label: str, amount: int, look: str = "") -> Bar:
    if amount < 0:
        return Bar(label, amount, f"{talents(-amount)} owed", "out")
    return Bar(label, amount, talents(amount), look)


def _heading(account: Account) -> str:
    return _HEADINGS.get(account, account.label.capitalize())


def _breakdown(caption: str, amounts: Counter[Account]) -> ReportTable:
    shares = percentages(amounts)
    rows: list[dict[str, Value]] = [
        {"Heading": _heading(account), say("Talents"): amount, "Percent": shares[account]}
        for account, amount in amounts.most_common()
    ]
    return ReportTable(caption, rows)


def percentages(amounts: Mapping[Account, int]) -> dict[Account, int]:
    """Whole shares that add up to 100: the largest remainders are rounded up."""
    total = sum(amounts.values())
    shares = {account: 100 * amount // total for account, amount in amounts.items()}
    by_remainder = sorted(amounts, key=lambda account: -(100 * amounts[account] % total))
    for account in by_remainder[: 100 - sum(shares.values())]:
        shares[account] += 1
    return shares
