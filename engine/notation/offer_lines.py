"""Joining the lines over which one written offer runs."""

import re
from collections.abc import Sequence

from engine.notation import headings, wrapping
from engine.notation.cleanup import split_comment
from engine.notation.offers import (
    as_listed,
    begins_another_offer,
    begins_with_a_pledge,
    has_a_pledge_word,
    is_the_other_side,
    runs_on,
)
from engine.notation.statements import read_statements, without_lead_in
from engine.notation.step_limit import StepLimit
from engine.notation.tokens import Tokens


def whole_offer(
    text: str, start: int, texts: Sequence[str], written: Sequence[str], steps: StepLimit
) -> tuple[str, int]:
    """An offer that begins on line `start`, joined with its other lines, and its last line.

    `texts` are the tidied lines, and `written` the same as they came. Half an offer often reads as
    a whole one, so the longest reading is the one meant.
    """

    def reads(words: str) -> bool:
        return all(each.understood for each in read_statements(without_lead_in(words), None, steps))

    end, longer, is_a_list = start, text, False
    for at in range(start + 1, min(start + wrapping.MOST_PIECES, len(texts))):
        following = split_comment(texts[at])[0]
        if not following or headings.COMMENT.match(following):
            if any(map(is_the_other_side, texts[at + 1 : at + 2])):
                continue
            break
        plainly = runs_on(longer, following)
        if begins_another_offer(following):
            break
        if headings.HEADING.match(following) and not plainly:
            break
        wrapped = wrapping.could_be_wrapped(written[at - 1].rstrip(), following)
        tokens = Tokens(without_lead_in(following), steps)
        pledges = begins_with_a_pledge(tokens)
        is_a_list |= longer.endswith(":")
        more = as_listed(longer, following) if is_a_list else following
        longer = wrapping.joined(longer, more)
        if (plainly or wrapped or pledges) and reads(longer):
            is_more = plainly or has_a_pledge_word(tokens) or re.search(r"\d", following)
            if not is_more and reads(text):
                break  # a signature would be taken for more of a name
        elif reads(following) or not (plainly or wrapped or pledges):
            break
        elif not (plainly or pledges):
            continue
        text, end = longer, at
    return text, end
