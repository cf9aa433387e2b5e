"""Every optional rule that is a package."""

from engine.optional import (
    black_magic,
    booty,
    bounties,
    building,
    castles,
    crown,
    dragon,
    faith,
    forging,
    night,
    ranks,
    summoning,
    teaching,
    under_dark,
    vassals,
)

# The sheet's menus and the manual list their orders in this order.
PACKAGES = (
    vassals.PACKAGE,
    ranks.PACKAGE,
    castles.PACKAGE,
    crown.PACKAGE,
    faith.PACKAGE,
    booty.PACKAGE,
    bounties.PACKAGE,
    dragon.PACKAGE,
    black_magic.PACKAGE,
    building.PACKAGE,
    under_dark.PACKAGE,
    night.PACKAGE,
    teaching.PACKAGE,
    summoning.PACKAGE,
    forging.PACKAGE,
)
