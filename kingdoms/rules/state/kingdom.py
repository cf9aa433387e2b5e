"""A kingdom's own state, apart from its provinces, court and armies."""

from msgspec import Struct

from kingdoms.rules.state.army import March, Troop
from kingdoms.rules.state.character import CourtRoll
from kingdoms.rules.terms import CharacterId, KingdomCode, ProvinceId, Talents, Term, TroopId


class Account(Term):
    """The headings of the ledger."""

    TAX = "tax"
    HARVEST = "harvest"
    TRADE = "trade"
    TARIFFS = "tariffs"
    LOOT = "loot"
    ADVENTURE = "adventure"
    PLUNDER = "plunder"
    GIFTS = "gifts"
    TRIBUTE = "tribute"
    RANSOMS = "ransoms"
    UPKEEP = "upkeep"
    ENCAMPMENT = "encampment"
    PREPARATIONS = "preparations"
    PAYING_OFF = "paying-off"  # an attack prepared and not made
    RAISING = "raising"


class Entry(Struct, frozen=True, array_like=True):
    """One line of the ledger. Revenue is positive."""

    account: Account
    amount: Talents
    province: ProvinceId | None = None
    other: KingdomCode | None = None  # the other party to a transfer


class Kingdom(Struct, kw_only=True):
    code: KingdomCode
    capital: ProvinceId  # in exile, the province where the court shelters
    treasury: Talents
    monarch: CharacterId
    ledger: list[Entry] = []  # the last turn's
    roll: CourtRoll
    pool: list[Troop] = []  # at the capital, unassigned
    marching: list[March] = []
    troops_raised: int = 0  # ever; it numbers the next
    allies: list[KingdomCode] = []
    sworn: list[KingdomCode] = []  # those it has promised, by treaty, not to invade
    avoidance: dict[KingdomCode, int] = {}  # built up against each one's envoys since the peace
    battles_won: int = 0
    imperial: bool = False
    exiled: bool = False  # it holds no land
    abandoned: bool = False  # its player is out of the game, and the computer rules

    def next_troop_id(self) -> TroopId:
        self.troops_raised += 1
        return TroopId(self.troops_raised)
