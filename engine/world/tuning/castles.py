"""What a castle's class costs, and what it does."""

from msgspec import Struct


class CastleTuning(Struct, frozen=True, kw_only=True):
    """The numbers of castles."""

    cost: int = 10  # talents, times the cube of the new class less the cube of the old
    highest: int = 10  # the class beyond which no castle rises
    defence: float = 0.12  # more force in its defenders' blows, for each class
    tax: float = 0.1  # more tax from its province, for each class above the first

    def cost_of(self, castle_class: int) -> int:
        """To reach this class from the one below."""
        return self.cost * (castle_class**3 - (castle_class - 1) ** 3)
