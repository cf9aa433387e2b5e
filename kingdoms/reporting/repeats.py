"""Keeps a report from saying the same thing twice."""

import re
from dataclasses import dataclass, field

from django.utils.safestring import mark_safe

from battles.narration.wording import counted
from engine.events import Event
from engine.events.campaigns import SetPieceArranged
from engine.events.conquest import ProvinceWon
from kingdoms.reporting.prose_writer import ProseWriter

# Their last sentence is advice, which the reader needs only once.
CLOSES_WITH_ADVICE = (ProvinceWon, SetPieceArranged)
_CONFIRMATIONS = (
    "This bears out {} told above.",
    "It confirms {} that we had already.",
    "It agrees with the others in {}.",
    "We have thus another witness to {}.",
)
_LAST_SENTENCE = re.compile(r"(?<=\.)\s+([^.<>]+\.)$")


@dataclass
class ToldSoFar:
    """What earlier events of a chapter have said, and later ones need not."""

    writer: ProseWriter
    entries: set[str] = field(default_factory=set)
    confirmations: int = 0

    def without_repeats(self, event: Event, text: str) -> str:
        if isinstance(event, CLOSES_WITH_ADVICE):
            told = self._without_old_advice(text)
        else:
            told = self._without_old_findings(text)
        return told if self.writer.plain else mark_safe(told)

    def _without_old_advice(self, text: str) -> str:
        if (advice := _LAST_SENTENCE.search(text)) is None:
            return text
        given = advice[1] in self.entries
        self.entries.add(advice[1])
        return text[: advice.start()] if given else text

    def _without_old_findings(self, text: str) -> str:
        """Two spies may bring home the same facts. Each is told by the first of them."""
        between = "\n\n" if self.writer.plain else "<br>"
        opening, *entries = (" ".join(each.split()) for each in text.split(between))
        if not entries:
            return text
        fresh = [each for each in dict.fromkeys(entries) if each not in self.entries]
        confirmed = len(set(entries)) - len(fresh)
        self.entries.update(fresh)
        if confirmed:
            form = _CONFIRMATIONS[self.confirmations % len(_CONFIRMATIONS)]
            usual, facts = form.format(counted(confirmed, "finding")), {"count": confirmed}
            fresh.append(self.writer.retold("found-again", facts, usual, self.confirmations))
            self.confirmations += 1
        return between.join((opening, *fresh))
