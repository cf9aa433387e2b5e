"""Other ways in which players put an order, beyond its declared words and code.

An order needs no entry here to be read. In a phrasing, `word?` may be left out, `+word` must be
somewhere in the line, and `{_}` is a number that says nothing to the rules. Small words such as
"to" and "the" are never needed, so they are not written.
"""

ORDERS: dict[str, tuple[str, ...]] = {
    "appoint-ruler": ("Ruler {province}",),
    "appoint-monarch": ("Appointed Monarch", "Become Monarch"),
    "offer-ransom": ("Offer? Ransom {captive} {level}", "Offer {level} Ransom {captive}"),
    "set-ransom": ("Set Ransom {prisoner} {level}", "Set {level} Ransom {prisoner}"),
    "gift": ("Send {level} Gift {kingdom}", "Send? Gift {kingdom} {level}"),
    "avoid-influence": ("Avoid Diplomatic Influence {kingdom}",),
    "break-foreign-alliance": ("Break Foreign Alliance between? {kingdom} {ally}",),
    "privacy-option": ("Privacy",),
    "move-army": ("Move from {_} {province}", "March {province}"),
    "raise": (
        "Raise {count} Troops? type? {troop_type}",
        "{count} {troop_type} Raised",
    ),
    "conscript": ("Conscript {province}",),
    "detach": ("Detach {count} Troops? type? {troop_type} from? {army}",),
    "disband": (
        "Disband Troops? Mercenaries? type? {troop_type} from? {army}",
        "{troop_type} Disbanded from? {army}",
    ),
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
    "invasion-orders": ("Invasion Invasion? {_} {province}",),
    "battle-orders": ("Battle Battle? {_} {province}",),
}

# By the name of the clause, in whichever form has one of that name.
CLAUSES: dict[str, tuple[str, ...]] = {
    "cancel": ("Cancel Raid", "Cancel Invasion"),
    "terrain": ("Preferred Terrain {terrain}",),
    "battle": ("Battle? Type? Selection? Commanders? {battle}",),
    "decline": ("Decline",),
    "trade_routes": ("Target Trade Routes",),
    "lines": ("Line {_} {lines}", "{lines}"),
    "places": ("+troop {places}",),
    "posts": ("+commander {posts}",),
    "spells": ("+casts {spells}",),
    "disengage": ("Disengage Advance {disengage}",),
    "loss_acceptance": ("Loss Acceptance? {loss_acceptance} Loss?", "{loss_acceptance} Loss"),
}

# What says that a clause does not hold.
DENIALS: dict[str, tuple[str, ...]] = {"trade_routes": ("Target? Province",)}

# Any of these may stand between the words of an order.
SMALL_WORDS = (
    "to of in into on upon at with for and the as is be go against please will shall should must "
    "order cast spell"
)
# Words that come before a value and only say what sort it is.
INTRODUCTIONS = {
    "province": "province seazone prov",
    "kingdom": "kingdom",
    "character": "character",
    "army": "army navy",
    "troop": "troop unit",
    "troop-type": "troop type",
    "number": "troop",
}
# No name holds one of these, so a sentence is not taken for a name beside an order.
NOT_IN_NAMES = (
    "i im ill ive we you me my our your he she it they him her his them their this that these "
    "those what who which there here an are was were am has have had do does can could would "
    "no not none never dont wont cant nothing stop cancel without except but or if unless when "
    "then next after before instead maybe also again from between near thanks thank hi hello "
    "rest all yes"
)
# These begin an order, but names hold them too: the Black River, the Roof of the World.
ALSO_IN_NAMES = "black world open far half full hidden long"
# No order has these words, but a line that holds one was probably meant as an order.
WARLIKE = "attack kill march send recruit hire defend guard capture conquer invade ally scout"
