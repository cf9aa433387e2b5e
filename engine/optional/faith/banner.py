"""The dragon banner, under which the most faithful kingdom raises troops cheaply."""

from engine.optional.faith.events import BannerFollowed
from engine.realm.play import Play
from engine.world.state.kingdom import Account


def repay_the_banner(play: Play) -> None:
    bearer = play.world.temple.banner
    if bearer is None or bearer not in play.world.kingdoms:
        return
    ledger = play.world.kingdoms[bearer].ledger
    paid = -sum(entry.amount for entry in ledger if entry.account is Account.RAISING)
    if saving := int(paid * play.tuning.faith.banner_saving):
        play.book(bearer, Account.TEMPLE, saving)
        play.tell(bearer, BannerFollowed(talents=saving))
