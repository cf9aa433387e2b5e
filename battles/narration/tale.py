"""One battle in words: its headline, losses, summary and story."""

from msgspec import Struct

from battles.narration.narrator import Narrator
from battles.narration.story import Moment, Passage, Story
from battles.narration.summary import SideLosses, cause_of, headline, losses_of, summary
from engine.world.battle_record import BattleRecord
from engine.world.scenario import Scenario
from engine.world.terms import KingdomCode
from engine.world.tuning import Tuning


class Tale(Struct, frozen=True, kw_only=True):
    """All of it is plain text."""

    headline: str
    summary: str  # the result, the losses and what decided it
    cause: str  # the last of those alone
    losses: tuple[SideLosses, ...]  # the reader's side first
    passages: tuple[Passage, ...]  # the story, in paragraphs
    moments: tuple[Moment, ...]  # the same sentences, by the record's rounds

    @property
    def paragraphs(self) -> list[str]:
        passages = (f"{passage.title}. {passage.text}" for passage in self.passages)
        return [f"{self.headline}. {self.summary}", *passages]

    @property
    def text(self) -> str:
        return "\n\n".join(self.paragraphs)


def tell_battle(
    record: BattleRecord,
    scenario: Scenario,
    tuning: Tuning,
    reader: KingdomCode | None,
    *,
    in_full: bool = False,
) -> Tale:
    """A reader who fought on neither side hears both named, and neither called ours."""
    narrator = Narrator(record, scenario, tuning, reader)
    cause = cause_of(narrator)
    opening = summary(narrator, cause)
    story = Story(narrator)
    return Tale(
        headline=headline(narrator),
        summary=opening,
        cause=cause,
        losses=tuple(losses_of(narrator, side) for side in narrator.order),
        passages=story.passages(in_full=in_full),
        moments=tuple(story.moments),
    )
