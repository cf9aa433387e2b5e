"""Helpers for tests of offers and promises."""

from engine.turn import Submission
from engine.world.bargains import Answer, Verdict
from tests.support.written import read_orders


def agree(table, terms, *, proposer="WEST", court="EAST", **written):
    """Play one turn on which an offer is made, and the court says yes as a computer ruler would."""
    texts = {court: "", **written}
    texts[proposer] = f"Offer {court}: {terms}\n{texts.get(proposer, '')}"
    answers = {court: (Answer(to=proposer, verdict=Verdict.YES),)}
    sheets = {
        code: Submission(orders=tuple(read_orders(text)), answers=answers.get(code, ()))
        for code, text in texts.items()
    }
    reports = table.play_sheets(sheets)
    assert reports[proposer].outcome_of("Offer").carried_out
    return reports


def states(table, kingdom):
    """What a kingdom believes of each promise, by who made it and its kind: "WEST truce"."""
    promises = table.views[kingdom].dealings.promises
    return {f"{each.by} {each.pledge.kind()}": each.state for each in promises}
