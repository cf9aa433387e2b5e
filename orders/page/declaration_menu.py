"""The menu from which a declaration is added to the sheet."""

from functools import lru_cache
from itertools import groupby

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from engine.optional.booty.raiding import TakeSlaves
from engine.orders.diplomacy.offers import Offer, OfferReply
from engine.orders.diplomacy.sharing import ShareIntelligence, StopSharing
from engine.orders.sheet.order import Declaration, Order
from games.wording import Wording, active_words, say
from orders.page.checker import SheetChecker, kinds_of

WITH_OWN_CONTROLS = Offer, OfferReply, ShareIntelligence, StopSharing, TakeSlaves


def declaration_menu(checker: SheetChecker) -> SafeString:
    listed = (kind for kind in kinds_of(Declaration) if not issubclass(kind, WITH_OWN_CONTROLS))
    tuning = checker.context.tuning
    possible = tuple((kind, kind.help(tuning)[0]) for kind in listed if checker.possible(kind))
    return _menu(possible, active_words())


@lru_cache(maxsize=256)  # few edits change it
def _menu(gists: tuple[tuple[type[Order], str], ...], words: Wording | None) -> SafeString:
    """The active `words` are given only so that each world has its own entries."""
    menu = [
        (family, [(kind.kind(), say(kind.title), say(gist)) for kind, gist in group])
        for family, group in groupby(gists, key=lambda each: each[0].family)
    ]
    return render_to_string("orders/menu.html", {"menu": menu})
