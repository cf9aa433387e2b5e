"""Other ways in which players put an order, beyond its declared words and code.

An order needs no entry here to be read. Small words such as "to" and "the" are never needed, so
they are not written. A command's phrasing begins with its subject, unless it names it further on.

    word?     may be left out               {_}       a number that says nothing to the rules
    one|other either will do                {status}  the status that an army is to have
    +word     must be somewhere in the line {field!}  a name, and not a number
    {field*}  the word "all"
    ~         a terse phrasing, which is itself a guess, so no misspelling is mended in it
"""

ORDERS: dict[str, tuple[str, ...]] = {
    "appoint-ruler": ("Ruler {province}", "Appoint|Make {character} Ruler {province}"),
    "appoint-monarch": ("Appointed Monarch", "Become Monarch", "Appoint|Make {character} Monarch"),
    "adventure": ("a? Quest",),
    "offer-ransom": ("Offer? Ransom {captive} {level}", "Offer {level} Ransom {captive}"),
    "set-ransom": ("Set Ransom {prisoner} {level}", "Set {level} Ransom {prisoner}"),
    "gift": (
        "Send|Give {kingdom} {level} Gift",
        "Send|Give {level} Gift {kingdom}",
        "Send? Gift {kingdom} {level}",
    ),
    "build-city": ("Build|Found a? City|Town {province}", "Enlarge|Upgrade City|Town {province}"),
    "build-fort": ("Build a? Fort|Fortress {province}", "Fortify {province}"),
    "build-road": ("Build a? Road through? {province}",),
    "dig-tunnel": ("Dig a? Tunnel {province}", "~ Dig|Tunnel {province}"),
    "attack-by-night": ("Attack {province} Night", "Night Attack {province}"),
    "learn-ability": (
        "{teacher} Teach {ability} {character}",
        "{teacher} Teach {character} {ability}",
    ),
    "learn-spell": (
        "Learn {spell} from? {teacher}",
        "Study {spell} from? {teacher}",
        "{teacher} Teach {spell} {character}",
        "{teacher} Teach {character} {spell}",
    ),
    "summon": ("Summon {creature} {army}",),
    "forge": ("Forge {artefact}",),
    "give-artefact": ("Give {artefact} {recipient}", "Give {recipient} {artefact!}"),
    "half-tribute": ("Pay|Send Half Tribute {kingdom}",),
    "full-tribute": ("Pay|Send Full Tribute {kingdom}",),
    "intent-to-ally": ("~ Ally {kingdom}", "~ Make|Offer Alliance {kingdom}"),
    "intent-to-break-alliance": ("~ Break Alliance {kingdom}",),
    "intent-to-invade": ("~ Invade {province}", "Prepare Invade|Invasion {province}"),
    "intent-to-raid": ("~ Raid {province}", "Prepare Raid {province}"),
    "avoid-influence": ("Avoid Diplomatic Influence {kingdom}",),
    "break-foreign-alliance": (
        "Break Foreign Alliance between? {kingdom} {ally}",
        "Break Foreign? Alliance between? {kingdom} / {ally}",
    ),
    "accept-offer": ("Accept from? {kingdom} Offer?", "Accept Counter Offer from? {kingdom}"),
    "refuse-offer": (
        "Refuse|Reject from? {kingdom} Offer?",
        "Reject|Decline Offer from? {kingdom}",
    ),
    "share-intelligence": ("Share Intel? {kingdom}",),
    "stop-sharing": ("Stop Sharing Intelligence|Intel {kingdom}",),
    "privacy-option": ("Privacy",),
    "join": ("Assign|Attach|Add|Put|Move|Send|Join {character} {army}", "Assigned {army}"),
    "assign-troop": ("Assign|Attach|Add|Put|Move|Send|Join {troop} {army}", "Assigned {army}"),
    "move-army": (
        "Move from {_} {province}",
        "March|Sail {province}",
        "Move|March|Sail|Send {army} {province}",
        "Move|March|Sail {army} from {_} {province}",
    ),
    "move-character": ("Move|Send {character} {province}",),
    "change-status": (
        "{army} Change Status",
        "Change {army} Status",
        "Change Status {army} {status}",
        "{army} Change? Status? {status}",
        "{army} Become {status}",
        "~ {status} {army}",
        "Change|Make|Set {army} Status? {status}",
    ),
    "raise": (
        "Raise|Hire|Recruit|Buy {count} Troops? type? {troop_type}",
        "Raise|Hire|Recruit|Buy {count} type {troop_type} Troops",
        "Raise|Hire|Recruit|Buy {count} x Troops? type {troop_type}",
        "Raise|Hire|Recruit|Buy {count} x {troop_type!}",
        "Raise|Hire|Recruit|Buy Troops? type {troop_type} x {count}",
        "Raise|Hire|Recruit|Buy {troop_type!} x {count}",
        "{count} x Troops? type {troop_type} Raised",
        "{count} {troop_type} Raised",
    ),
    "conscript": ("Conscript {province}",),
    "detach": (
        "Detach {count} Troops? type? {troop_type} from? {army}",
        "Detach {count} x type {troop_type} from? {army}",
        "Detach {count} x {troop_type!} from? {army}",
        "{count} {troop_type!} Detached from? {army}",
        "{army} Detach {count} Troops? type? {troop_type}",
    ),
    "disband": (
        "Disband Troops? Mercenaries? type? {troop_type} from? {army}",
        "{troop_type} Disbanded from? {army}",
    ),
    "prepare-black-death": ("{character} Cast|Prepare Black Death",),
    "prepare-force-march": ("{character} Cast|Prepare Force March",),
    "prepare-far-sight": ("{character} Prepare Far Sight",),
    "prepare-rains": ("{character} Prepare Rains",),
    "prepare-sunbane": ("{character} Prepare Sunbane",),
    "counterspy-kingdom": ("C S K",),
    "counterspy-court": ("C S C",),
    "counterspy-province": ("C S P {province}",),
    "cast-reincarnation": ("C R {target}", "Reincarnation {target}"),
    "dispel": ("Dispel Magic? {target} {province}", "Province {province} Dispel Magic {target}"),
    "rescue": ("Rescue {captive} from? {province}",),
    "assassinate": ("Assassinate {target} {province}",),
    "kidnap": ("Kidnap {target} from? {province}",),
    "spy-on-armies": ("Spy Kingdom {kingdom} Military",),
    "spy-on-treasury": ("Spy Treasury {kingdom}", "Spy Kingdom? {kingdom} Treasury"),
    "spy-on-court": ("Spy {kingdom} Court",),
    "spy-on-terrain": ("Spy Terrain {province}",),
    "spy-on-world": ("Spy World",),
    "prefer-terrain": ("Preferred Terrain {terrain} {province}",),
    "defence-orders": ("Province Defence {province}",),
    "raid-orders": ("Raid Raid {number} {province}",),
    "invasion-orders": ("Invasion Invasion? {_} {province}", "~ Invade {province}"),
    "battle-orders": ("Battle Battle? {_} {province}",),
    "donate": (
        "Donate|Give {amount} Temple|Priests",
        "Donate|Give Temple|Priests {amount}",
        "Donation {amount}",
    ),
    "rob-temple": ("Pillage|Plunder Temple",),
    "take-slaves": ("Take Slaves from? {province}",),
    "sell-slaves": ("Sell Slaves {slaves}", "Sell {slaves*} Slaves"),
    "offer-bounty": ("Offer|Put|Set a? Bounty {amount} {kingdom}", "{amount} Bounty {kingdom}"),
    "bid-for-slayer": ("Bid {amount} Slayer",),
    "pay-mages": ("Pay {amount} Mages",),
}

TRUCES = ("Truce|Peace|Ceasefire|Armistice|Nap", "Cease Fire", "Non Aggression Pact?")
# The pledges of an offer, by their kinds. The last phrasing of each is its short code.
PLEDGES: dict[str, tuple[str, ...]] = {
    "alliance": ("Alliance|Ally", "A"),
    "truce": (
        *(f"{name} {{turns}} Turns?" for name in TRUCES),
        *(f"{{turns}} Turn {name}" for name in TRUCES),
        "T {turns}",
    ),
    "war": (
        "Make? War {kingdom} by Turn? {by}",
        "Declare War {kingdom} by Turn? {by}",
        "Attack {kingdom} by Turn? {by}",
        "W {kingdom} {by}",
    ),
    "keep-out": ("Keep|Stay Out {province} {turns} Turns?", "K {province} {turns}"),
    "gift": ("{level} Gift", "Give|Send|Pay A? {level} Gift", "Gift {level}", "{level} G"),
    "release": ("Release|Free {captive}", "R {captive}"),
}
# The words of those, and of offers, whose misspellings are mended.
PLEDGE_WORDS = "alliance truce turns war keep gift release return exchange"

# By the name of the clause, in whichever form has one of that name.
CLAUSES: dict[str, tuple[str, ...]] = {
    "cancel": ("Cancel Raid", "Cancel Invasion"),
    "armies": ("Invasion|Invading Armies {armies}", "Armies Assigned {armies}"),
    "army": ("Raid Army {army}", "Army Assigned {army}"),
    "commander": ("Invasion|Raid|Army Commander {commander}",),
    "patrols": ("Dispatch Patrols {patrols}",),
    "ambush": ("Attempt Ambush",),
    "hidden": ("Attempt Hidden Movement",),
    "terrain": ("Preferred Terrain {terrain}",),
    "battle": ("Battle? Type? Selection? Commanders? {battle}",),
    "decline": ("Decline", "Attempt Decline Battle"),
    "trade_routes": ("Raid? Target|Type Trade Routes", "Raid Trade Routes"),
    "lines": ("Line {_} {lines}", "{lines}", "Reserves {reserves}"),
    "places": ("+troop {places}",),
    "posts": ("+commander {posts}",),
    "spells": ("+casts {spells}",),
    "disengage": ("Disengage Advance {disengage}",),
    "loss_acceptance": (
        "Loss Acceptance? Level? {loss_acceptance} Loss?",
        "{loss_acceptance} Loss",
    ),
}

# What says that a clause does not hold.
DENIALS: dict[str, tuple[str, ...]] = {"trade_routes": ("Raid? Target? Type? Whole? Province",)}

# Any of these may stand between the words of an order.
SMALL_WORDS = (
    "to of in into on upon at with for and the an as is be go against please will shall should "
    "must order cast spell"
)
# Words that come before a value and only say what sort it is.
INTRODUCTIONS = {
    "province": "province seazone prov",
    "kingdom": "kingdom",
    "character": "character",
    "army": "army navy",
    "troop": "troop unit",
    "troop-type": "troop type",
    "creature": "creature a",
    "artefact": "artefact artifact a",
    "number": "troop",
}
# These turn an order round, or take it back.
REVERSING = (
    "no not none never dont wont cant nothing stop cancel cancelled canceled without except "
    "withdraw withdrawn remove removed delete deleted undo skip omit ignore scrap drop dropped "
    "forget revoke rescind abort abandon leave void off nope false disregard "
    "scratch refuse reject dismiss kidding joking oops mistake wrong nevermind inactive"
)
# These make an order depend on something, or offer another in its place.
HEDGING = (
    "but or if unless when then next after instead maybe perhaps also only until till else later "
    "actually rather correction optional provided providing assuming otherwise either "
    "whichever might possibly probably tentative alternatively whenever while once wait"
)
COUNTS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty"
)
MONEY = "talent goldear gold coin g"  # any of these may follow a sum
REPEATING = "twice thrice double both each times"
# No name holds one of these, so a sentence is not taken for a name beside an order.
NOT_IN_NAMES = (
    "i im ill ive we you me my our your he she it they him her his them their this that these "
    "those what who which there here an are was were am has have had do does can could would "
    "before again from between near thanks thank hi hello rest all yes himself herself self "
    f"twice thrice {REVERSING} {HEDGING}"
)
# These begin an order, but names hold them too: the Black River, the Roof of the World.
ALSO_IN_NAMES = "black world open far half full hidden long hire recruit sail march exile set"
# No order has these words, but a line that holds one was probably meant as an order.
WARLIKE = "attack kill defend guard capture conquer scout hire recruit sail march exile take"
