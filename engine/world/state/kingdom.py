"""A kingdom's own state, apart from its provinces, court and armies."""

from msgspec import Struct, field

from engine.world.state.army import March, Troop
from engine.world.state.character import CourtRoll
from engine.world.state.dealings import DealingsState
from engine.world.terms import CharacterId, KingdomCode, ProvinceId, Talents, Term, TroopId

# Release 1.0.0 stored no volunteers, so its open turn is given the number that usually came.
VOLUNTEERS_IF_NOT_STORED = 6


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
    MISSIONS = "missions"  # plots, embassies and adventures
    # Of optional rules
    VASSALAGE = "vassalage"  # a vassal's tribute and fees, and the pay for its troops
    REBELLION = "rebellion"
    CASTLES = "castles"
    TEMPLE = "temple"
    SLAVES = "slaves"
    BOUNTIES = "bounties"
    DRAGON = "dragon"
    MAGES = "mages"
    SUMMONING = "summoning"
    FORGING = "forging"
    BUILDING = "building"  # new work, and the upkeep of cities and forts


class LedgerEntry(Struct, frozen=True, array_like=True):
    """One line of the ledger. Revenue is positive."""

    account: Account
    amount: Talents
    province: ProvinceId | None = None
    other: KingdomCode | None = None  # the other party to a transfer, or who was looted


class RatingHistory(Struct, kw_only=True):
    """What a victory rating needs to know of the past."""

    first_court: int = 0  # ability points on turn 1
    turns_imperial: int = 0
    treasuries: list[Talents] = []  # at the end of the last few turns
    windfalls: list[Talents] = []  # the change in other courts' money in each of those
    earlier_windfalls: Talents = 0  # and in all the turns before them


class Kingdom(Struct, kw_only=True):
    code: KingdomCode
    capital: ProvinceId  # in exile, the province where the court shelters
    treasury: Talents
    monarch: CharacterId
    ledger: list[LedgerEntry] = []  # the last turn's
    on_the_road: list[LedgerEntry] = []  # treasure and ransoms, to be booked on the next turn
    roll: CourtRoll
    pool: list[Troop] = []  # at the capital, unassigned
    marching: list[March] = []
    # Troops that can be raised on the next turn, beyond the usual number.
    volunteers: int = VOLUNTEERS_IF_NOT_STORED
    troops_raised: int = 0  # ever; it numbers the next
    allies: list[KingdomCode] = []
    suitors: list[KingdomCode] = []  # those who offered an alliance on the last turn
    sworn: list[KingdomCode] = []  # those it has promised, by treaty, not to invade
    avoidance: dict[KingdomCode, int] = {}  # built up against each one's envoys since the peace
    hardened: dict[KingdomCode, int] = {}  # against each one's envoys, by their pleas for treaties
    correspondents: list[KingdomCode] = []  # those with whom letters may pass
    private: bool = False  # it refuses every address request
    dealings: DealingsState = field(default_factory=DealingsState)
    battles_won: int = 0
    record: RatingHistory = field(default_factory=RatingHistory)
    imperial: bool = False
    exiled: bool = False  # it holds no land
    abandoned: bool = False  # its player is out of the game, and the computer rules

    def next_troop_id(self) -> TroopId:
        self.troops_raised += 1
        return TroopId(self.troops_raised)
