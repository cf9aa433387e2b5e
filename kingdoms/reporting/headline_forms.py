"""The headline of each kind of event whose fields say all that is needed.

A form names the event's fields. It is in the past tense or has no verb, since a kingdom's name may
be singular or plural, and it shares no sentence with the event's full telling.
"""

from typing import NamedTuple

from engine.events import (
    Event,
    campaigns,
    captivity,
    conquest,
    court,
    diplomacy,
    forces,
    missions,
    realm,
    rebellion,
    sorcery,
    spying,
)
from engine.events.bargains import BargainStruck, RulerSpoke
from engine.optional.black_magic import events as black_magic
from engine.optional.booty import events as booty
from engine.optional.bounties import events as bounties
from engine.optional.building import events as building
from engine.optional.castles import events as castles
from engine.optional.crown import events as crown
from engine.optional.dragon import events as dragon
from engine.optional.faith import events as faith
from engine.optional.forging import events as forging
from engine.optional.ranks import events as ranks
from engine.optional.summoning import events as summoning
from engine.optional.teaching import events as teaching
from engine.optional.under_dark import events as under_dark
from engine.optional.vassals import events as vassals

GOOD, BAD, NEUTRAL = "good", "bad", "neutral"
GRAVE = 8  # the weight from which a headline stands out


class HeadlineForm(NamedTuple):
    weight: float  # from 1 to 10
    tone: str
    text: str
    detail: str = ""
    subject: str = ""  # whom it is about, for `TOGETHER`


_F = HeadlineForm
FORMS: dict[type[Event], HeadlineForm] = {
    conquest.ProvinceWon: _F(8.5, GOOD, "{province} won from {loser}"),
    conquest.ProvinceLost: _F(9, BAD, "{province} lost to {winner}"),
    conquest.CapitalSacked: _F(
        8, GOOD, "The enemy’s capital, {province}, sacked", "Plunder: {plunder}"
    ),
    conquest.CapitalLost: _F(9.5, BAD, "Our capital sacked", "Plunder: {plunder}"),
    campaigns.InvasionSuffered: _F(6, BAD, "{province} invaded by {invader}"),
    campaigns.InvasionLaunched: _F(5, NEUTRAL, "We invaded {province}", "Against {owner}"),
    campaigns.InvasionFailed: _F(7, BAD, "Thrown back from {province} by {enemy}"),
    campaigns.InvasionRepelled: _F(7, GOOD, "{province} held against {invader}"),
    campaigns.BattleAvoided: _F(6.1, NEUTRAL, "No battle yet with {enemy} in {province}"),
    campaigns.AttackLapsed: _F(5, BAD, "No attack made on {province}"),
    campaigns.AttackPaidOff: _F(3, NEUTRAL, "Attack on {province} called off", "Cost: {cost}"),
    campaigns.SetPieceAbandoned: _F(5, NEUTRAL, "No set piece after all in {province}"),
    campaigns.PeaceEndsCampaigns: _F(6, NEUTRAL, "Campaigns halted by the peace"),
    rebellion.GeneralUprising: _F(8, NEUTRAL, "A general uprising for {kingdom}"),
    rebellion.ExilesSheltered: _F(5, NEUTRAL, "Exiles of {kingdom} sheltered in {province}"),
    rebellion.Exiled: _F(10, BAD, "Driven into exile by {by}"),
    rebellion.Restored: _F(10, GOOD, "Our throne restored in {province}"),
    rebellion.Abdicated: _F(10, BAD, "The throne given up"),
    rebellion.KingdomFell: _F(6, NEUTRAL, "The fall of {kingdom}", "At the hands of {by}"),
    rebellion.KingdomRestored: _F(6, NEUTRAL, "The return of {kingdom}"),
    court.DiedInBed: _F(6.5, BAD, "{who} died, aged {age}", subject="{who}"),
    court.HeirStands: _F(8, BAD, "The reign of {late} is over"),
    court.MonarchCrowned: _F(6, NEUTRAL, "{who} crowned"),
    court.CameToCourt: _F(3.5, GOOD, "{who} joined the court", "{calling}, aged {age}", "{who}"),
    court.OfficerAppointed: _F(3, NEUTRAL, "{who} took office"),
    court.WandererArrived: _F(5.5, GOOD, "{who} entered our service"),
    court.WandererLeft: _F(4.5, BAD, "{who} left our service"),
    captivity.CaptiveHeld: _F(6, BAD, "{who} imprisoned by {captor}"),
    captivity.CaptiveFreed: _F(5, GOOD, "{who} free again"),
    captivity.PrisonerTaken: _F(4.5, GOOD, "{who} is our prisoner", subject="{who}"),
    captivity.PrisonerGone: _F(3, NEUTRAL, "{who} out of our dungeons", "{how}"),
    captivity.PrisonerDied: _F(3, NEUTRAL, "Our prisoner {who} died"),
    missions.CourtierMurdered: _F(8, BAD, "{who} murdered in {province}"),
    missions.CourtierKidnapped: _F(7.5, BAD, "{who} kidnapped by {sender}"),
    missions.TargetSlain: _F(6, GOOD, "{target} assassinated", "By {who}"),
    missions.TargetSeized: _F(6, GOOD, "{target} kidnapped", "By {who}"),
    missions.PrisonBroken: _F(5.5, GOOD, "{captive} rescued", "By {who}"),
    missions.UnrestSpread: _F(3, BAD, "Unrest in {province}", subject="{province}"),
    missions.UnrestSown: _F(2, GOOD, "Unrest sown in {province}"),
    missions.IntruderMet: _F(2.5, NEUTRAL, "An intruder found in {province}", subject="{province}"),
    missions.AdventurerSlain: _F(7, BAD, "{who} met a hero’s death"),
    missions.AdventureSurvived: _F(1.5, NEUTRAL, "{who} back empty-handed"),
    spying.SpyReported: _F(2.5, NEUTRAL, "A spy’s report from {who}", subject="{who}"),
    spying.VisionSeen: _F(2.5, NEUTRAL, "A vision of {province}"),
    sorcery.Reincarnated: _F(6, GOOD, "{who} brought back to life"),
    sorcery.MagicStilled: _F(3, BAD, "The magic of {who} dispelled"),
    sorcery.WorldForetold: _F(4, NEUTRAL, "A prophecy of the age, by {who}"),
    sorcery.KingdomForetold: _F(3, NEUTRAL, "A prophecy about {kingdom}"),
    diplomacy.TreatyWon: _F(5, GOOD, "Treaty won from {kingdom}"),
    diplomacy.TreatySigned: _F(5.5, BAD, "Talked into a treaty with {kingdom}"),
    diplomacy.TreatyBroken: _F(5, NEUTRAL, "A treaty broken by {by}"),
    diplomacy.TreatiesLapsed: _F(3, NEUTRAL, "Treaties lapsed: {kingdoms}"),
    diplomacy.WarpactDisrupted: _F(6, GOOD, "A warpact against us broken up"),
    diplomacy.WarpactAbandoned: _F(6, BAD, "Our warpact against {victim} undone"),
    diplomacy.AllianceFormed: _F(6.5, GOOD, "Allied with {kingdom}"),
    diplomacy.AllianceEnded: _F(6.5, BAD, "Alliance with {kingdom} ended"),
    diplomacy.AllianceWrecked: _F(4, GOOD, "{kingdoms} set at odds"),
    diplomacy.GiftReceived: _F(4, GOOD, "A gift of {talents} from {kingdom}"),
    BargainStruck: _F(5, GOOD, "Bargain struck with {court}"),
    forces.ArmyFounded: _F(3, GOOD, "{army} founded in {province}"),
    forces.ArmyDissolved: _F(5.5, BAD, "{army} dissolved"),
    forces.ArmyCutOff: _F(6.5, BAD, "{army} cut off in {province}", "{lost} lost"),
    forces.ArmySentHome: _F(3, NEUTRAL, "{army} sent home by {host}"),
    forces.TroopsTurnedBack: _F(2.5, BAD, "{troops} could not reach {army}", subject="{army}"),
    forces.TroopsRaised: _F(2, NEUTRAL, "{troops} raised", "Cost: {cost}"),
    realm.TradeDisrupted: _F(2.5, BAD, "Trade disrupted: {name}"),
    realm.MercenariesLeft: _F(6, BAD, "{troops} of mercenaries left us"),
    realm.TroopsDeserted: _F(8, BAD, "{troops} deserted"),
    realm.EmpireFounded: _F(9.5, GOOD, "An empire at last"),
    realm.EmpireLost: _F(9.5, BAD, "Our empire lost"),
    realm.EmpireProclaimed: _F(5, NEUTRAL, "An empire proclaimed by {kingdom}"),
    realm.Omen: _F(5, NEUTRAL, "An omen of the Ice Age"),
    vassals.Subjugated: _F(10, BAD, "Now a vassal of {overlord}"),
    vassals.VassalWon: _F(9.5, GOOD, "{vassal} is now our vassal"),
    vassals.FollowingGrew: _F(8.5, GOOD, "{vassal} subdued for our overlord"),
    vassals.OverlordChanged: _F(9, NEUTRAL, "A new overlord: {overlord}"),
    vassals.VassalLost: _F(9, BAD, "Our vassal, {vassal}, lost to {overlord}"),
    vassals.SubjugationProclaimed: _F(4.5, NEUTRAL, "{vassal} brought under {overlord}"),
    vassals.CalledToWar: _F(3, NEUTRAL, "Called to war by {overlord}"),
    vassals.RevoltProclaimed: _F(4.5, NEUTRAL, "{rebel} free of {overlord}"),
    ranks.Promoted: _F(8, GOOD, "Raised to the rank of {title}"),
    castles.CastleRaised: _F(4, GOOD, "The castle in {province} raised"),
    crown.CrownWon: _F(10, NEUTRAL, "The crown won by {kingdom}"),
    faith.PriestsNeglected: _F(2.5, BAD, "No gift for the priests", "Faith: {faith}"),
    faith.TempleRobbed: _F(7, NEUTRAL, "We robbed our temple of {talents}"),
    faith.BanSuffered: _F(7.5, BAD, "Under the archpriest’s ban"),
    faith.BanLifted: _F(5.5, GOOD, "The ban lifted"),
    faith.BannerGranted: _F(4, GOOD, "The dragon banner is ours"),
    faith.FavourGranted: _F(4, GOOD, "In the archpriest’s favour"),
    faith.TitleBestowed: _F(3.5, GOOD, "Named an honorary {title}"),
    faith.TitleWithdrawn: _F(3.5, BAD, "An honorary title lost"),
    faith.GodSmiled: _F(3.5, GOOD, "A blessing from the god"),
    faith.GodFrowned: _F(4.5, BAD, "The god’s anger"),
    booty.GoldSeized: _F(4, GOOD, "{talents} seized from {owner}"),
    booty.GoldStolen: _F(5, BAD, "{talents} stolen by {raider}"),
    booty.SlavesTaken: _F(4, GOOD, "Slaves taken in {province}", "{slaves} in all"),
    booty.PeopleCarriedOff: _F(4.5, BAD, "Slavers in {province}", "Sent by {raider}"),
    building.SettlementGrew: _F(4, GOOD, "A {settlement} in {province}"),
    building.FortBuilt: _F(3.5, GOOD, "A fort built in {province}"),
    building.RoadBuilt: _F(2, GOOD, "A road through {province}"),
    building.WorkLost: _F(3, BAD, "Unfinished work lost in {province}"),
    building.ProvinceSacked: _F(5, GOOD, "{province} sacked"),
    building.SackSuffered: _F(6, BAD, "{province} sacked by {sacker}"),
    teaching.AbilityLearnt: _F(3.5, GOOD, "{who} grew in {ability}", "Taught by {teacher}"),
    teaching.SpellLearnt: _F(3.5, GOOD, "{who} learnt {spell}", "Taught by {teacher}"),
    summoning.CreaturesCame: _F(2.5, GOOD, "{troops} summoned to {army}", "By {who}"),
    summoning.CreaturesLeft: _F(2, NEUTRAL, "{troops} of summoned creatures left us"),
    forging.ArtefactForged: _F(4, GOOD, "{who} forged {artefact}"),
    forging.ForgingSpoilt: _F(3.5, BAD, "The work on {artefact} spoilt"),
    under_dark.TunnelDug: _F(3, NEUTRAL, "A tunnel to {province}"),
    under_dark.CavernBreached: _F(5, BAD, "A tunnel into {province}", "Dug by {digger}"),
    bounties.BountyProclaimed: _F(6, BAD, "{talents} on our monarch’s head"),
    bounties.BountyCollected: _F(6, GOOD, "A bounty of {talents} collected"),
    dragon.DragonWoke: _F(4, NEUTRAL, "A dragon for hire"),
    dragon.DragonFlew: _F(5.5, GOOD, "The dragon sent to {province}"),
    dragon.DragonSuffered: _F(7.5, BAD, "{province} burnt by the dragon"),
    dragon.DragonSlain: _F(6, NEUTRAL, "The dragon slain in {province}"),
    black_magic.MagesUnpaid: _F(4, BAD, "The mages went unpaid"),
    black_magic.GreatSpellFound: _F(3.5, GOOD, "A new spell: {spell}"),
    black_magic.GreatSpellCast: _F(4.5, GOOD, "{spell} cast"),
    black_magic.GreatSpellStruck: _F(6, GOOD, "{spell} cast on {kingdom}"),
    black_magic.GreatSpellSuffered: _F(7, BAD, "{spell} cast on us by {caster}"),
    black_magic.GreatSpellDeflected: _F(4.5, GOOD, "{spell} turned aside", "Cast by {caster}"),
}
# Several headlines of one of these kinds, if they have subjects, make one.
TOGETHER = {
    court.DiedInBed.kind(): "{} died of old age",
    court.CameToCourt.kind(): "{} joined the court",
    captivity.PrisonerTaken.kind(): "{} are our prisoners",
    missions.UnrestSpread.kind(): "Unrest in {}",
    missions.IntruderMet.kind(): "Intruders found in {}",
    forces.TroopsTurnedBack.kind(): "Troops could not reach {}",
    spying.SpyReported.kind(): "Spies’ reports from {}",
    spying.RumoursHeard.kind(): "Rumours gathered by {}",
    RulerSpoke.kind(): "Messages from {}",
}
