"""Every address of the site, and who is let in. Names in braces are the `midgame`'s keys.

"visitor" is signed out, and "stranger" has an account and no game. In the main game "owner" rules
WEST in place of "replaced", "rival" rules EAST and "seated gm" rules HILL. "other gm" runs only
the game that is forming, and "solo" is the owner's.

In the listed game `{teams}`, "captain" (WEST) and "team-mate" (SOUT) play against "enemy" (EAST)
and "organiser" (HILL), and "onlooker" has no seat. List a route there to say who must be let in.
Every other route of the main game is tried there too: see `team_game_addresses`.
"""

from django.urls import URLResolver, get_resolver

from hyboria.console.overview import ACTS
from hyboria.lobby.organiser.controls import CONTROLS

# The first of each is the one for whom the page is chiefly meant.
NOBODY = ()
HOST = ("host",)
OWNER = ("owner",)
UNSEATED_GMS = ("gm", "host")
GMS = (*UNSEATED_GMS, "seated gm")
STAFF = (*GMS, "other gm")
PLAYERS = ("owner", "rival", "seated gm")
CONCERNED = (*PLAYERS, "replaced", *UNSEATED_GMS)
ORGANISER = ("organiser",)
TEAM = ("team-mate", "captain")
TEAM_PLAYERS = (*TEAM, "enemy", "organiser")
SIGNED_IN = (*CONCERNED, "stranger", "other gm", *TEAM_PLAYERS, "onlooker")
ANYONE = ("visitor", *SIGNED_IN)

GAME, API, CONSOLE = "/games/{game}/", "/api/v1/games/{game}/", "/admin/games/game/{game}/"
TEAMS, TEAMS_API = "/games/{teams}/", "/api/v1/games/{teams}/"
LISTED = "/worlds/hyboria/"
NEW_WORLD = ". 2/ice/ 2/ice/kingdoms/{drawn_kingdom}/ 2/ice/land/{drawn_land}.svg"
WORLD = {
    f"/admin/kingdoms/{table}/": f"{{{table}}}/"
    for table in ("kingdom", "province", "character", "army")
}
SEATED_GMS_ACTS = "start run take-back deadline pause resume holiday cancel-holiday"
SEATED_GMS_ACTS += " invitation announce gms"


def under(root, endings):
    """A full stop stands for the root itself."""
    return [root + ending.removeprefix(".") for ending in endings.split()]


ROUTE_ACCESS = {
    ANYONE: [
        *under("/", "manifest.webmanifest service-worker.js offline/"),
        *under("/", ". healthz play/ games/ sandbox/ kingdoms/ kingdoms/?as=table kingdoms/AQUI/"),
        *under("/", "games/finished/ hall-of-fame/ hall-of-fame/WEST/ api/v1/schema/"),
        "/players/@{profile}/",
        *under(
            LISTED, ". play/ kingdoms/ kingdoms/AQUI/ sandbox/ hall-of-fame/ hall-of-fame/WEST/"
        ),
        *under(LISTED + "manual/", ". search/?q=ransom orders/kidnap/ tables/"),
        "/worlds/hyboria{shipped_land}",
        *(each for root in ("/", LISTED) for each in under(root + "new-world/", NEW_WORLD)),
        *under("/manual/", ". search/?q=ransom orders/ orders/kidnap/ battles/ tables/"),
        *under("/accounts/", "signup/ login/ logout/ inactive/ password/set/"),
        *under("/accounts/password/reset/", ". sent/"),
        *under("/games/{finished}/", ". record/ record/map/1/ record/reports/WEST/1/"),
        *under("/games/{finished}/record/", "time-lapse/ reports/WEST/1.json"),
        *under("", "/games/{forming}/ /join/{invitation}/ /calendar/{calendar}.ics"),
        *under("", "{confirm_link} {mute_link} {reset_link} {shipped_land}"),
        *under("", "/live/ /games/{game}/live/"),  # an outsider is told only that it is lost
        TEAMS,
        GAME + "letters/reported/",  # it only leads on to the admin
    ],
    SIGNED_IN: [
        *under("/notices/devices/", ". add/ choose/ test/ remove/"),
        *under("/", "games/mine/ calendar/ notices/ notices/mail/ notices/confirm/ unsent/"),
        *under("/accounts/", ". keep/ delete/ password/change/ data/ tokens/"),
        *under("", "/accounts/holiday/ /accounts/holiday/end/ /api/v1/me/holiday/"),
        "/accounts/tokens/{token}/revoke/",  # another's token is passed over in silence
        *under("/api/v1/", "me/ notices/ notices/read/ lobby/ kingdoms/ order-kinds/ games/"),
        "/api/v1/worlds/",
        "/api/v1/players/@{profile}/",
        *under("", "/games/new/ /api/v1/games/shared/"),
        "/games/{finished}/record/export/",
    ],
    CONCERNED: [
        *under(GAME, "sandbox/ manual/ manual/search/?q=ransom manual/orders/gift/ manual/war/"),
        *under(GAME, ". record/ chronicle/ seat/take/ seat/wishes/ seat/standby/ seat/withdraw/"),
        *under(GAME, "watch/ standings/ standings/2/ map/history.json map/labels/1.json"),
        *under(GAME, "land/{land}.svg thrones/WEST/"),
        *under(API, "table/ seat/ wishes/ standby/ withdraw/"),
    ],
    PLAYERS: [
        *under(GAME, "seat/away/ seat/back/ seat/resign/ take-back/consent/ suggest/"),
        *under(GAME, "report/ report/0/ report/2.txt report/2.json map/ map/1/ map/lines/"),
        *under(GAME + "map/provinces/", "1/ 5/"),
        *under(GAME, "map/1.json"),
        *under(GAME, "dossiers/ dossiers/?q=well kingdoms/WEST/ provinces/5/ characters/WEST-1/"),
        *under(GAME + "sheet/", ". save/ choices/ map/ 2/ 3/ paste/ text/ 3/text/"),
        *under(GAME + "letters/", ". herald/ with/SOUT/ with/SOUT/block/"),
        *under(GAME + "letters/group/", ". EAST-HILL-SOUT-WEST/"),
        *under(API, ". scenario/ view/ reports/ reports/2/ reports/2/text/ chronicle/ legal/"),
        *under(API, "order-kinds/ choices/ suggestions/ check/ sheet/ sheets/2/ ready/ notes/"),
        *under(API, "papers/ papers/report:2/ log/ absence/ resign/ battles/try/"),
        *under(API, "standing-commands/ take-back/consent/"),
        *under(API + "letters/", ". herald/ with/SOUT/ with/SOUT/block/"),
        API + "letters/group/EAST-HILL-SOUT-WEST/",
        *under(GAME, "votes/ votes/{vote}/"),
        *under(API + "votes/", ". {vote}/ballot/ {vote}/withdraw/"),
        GAME + "guide/dismiss/",
    ],
    ("owner", "rival"): [
        *under(GAME, "battles/5/proposal/ battles/5/try/"),
        API + "battles/5/proposal/",
    ],
    TEAM_PLAYERS: [
        *under(TEAMS, "report/ map/ sheet/ team/ team/marks.json"),
        TEAMS_API + "team/",
    ],
    ORGANISER: [
        *(f"{TEAMS}organise/{slug}/" for slug in CONTROLS),
        *under(TEAMS_API + "organiser/", ". start/ room/ remove/ pause/ deadline/ pace/ options/"),
        *under(TEAMS_API + "organiser/", "announce/ invitation/ hand-over/ delete/ world/"),
    ],
    ("team-mate",): [
        *under(TEAMS + "team/WEST/", "report/ report/1/ report/1.txt report/1.json map/1.json"),
        *under(TEAMS_API + "team/WEST/", "reports/ reports/1/ reports/1/text/"),
    ],
    OWNER: [
        *under(GAME, "letters/{letter}/enclosure/ letters/{letter}/report/"),
        *under(API, "letters/{letter}/enclosure/ letters/{letter}/report/"),
        *under("/games/{solo}/", "run/ waiting/ take-back/ report/ sheet/ seat/resign/"),
        *under("/api/v1/games/{solo}/", "run/ take-back/"),
    ],
    STAFF: [
        *under("/admin/", ". logout/ password_change/ password_change/done/ jsi18n/ kingdoms/"),
        *under("/admin/", "games/game/ games/game/add/ letters/complaint/"),
        *WORLD,
        # These only lead on to their "change/".
        *under("/admin/", "games/game/{game}/ games/user/{user}/ letters/complaint/{complaint}/"),
        *(root + row for root, row in WORLD.items()),
    ],
    (*ORGANISER, *HOST): [*under(TEAMS + "channel/", ". test/ remove/"), TEAMS_API + "channel/"],
    GMS: [
        *under(GAME + "channel/", ". test/ remove/"),
        API + "channel/",
        *under(CONSOLE, "change/ history/"),
        *(f"{CONSOLE}do/{act}/" for act in SEATED_GMS_ACTS.split()),
        *under("/admin/letters/complaint/{complaint}/", "change/ history/"),
    ],
    UNSEATED_GMS: [
        GAME + "export/",
        CONSOLE + "options/",
        *(f"{CONSOLE}do/{act}/" for act in ACTS if act not in SEATED_GMS_ACTS.split()),
        *(each for root, row in WORLD.items() for each in under(root + row, "change/ history/")),
    ],
    ("other gm", "host"): under("/admin/games/game/{forming}/", "change/ delete/ do/seats/"),
    HOST: [
        *under("/admin/games/user/", ". add/"),
        *under("/admin/games/user/{user}/", "change/ history/ delete/ password/ reset-link/"),
    ],
    NOBODY: [
        *under(GAME, "run/ waiting/ take-back/"),
        *under(GAME, "record/map/1/ record/reports/WEST/1/ record/export/"),
        *under(GAME, "record/time-lapse/ record/reports/WEST/1.json"),
        *under(API, "run/ take-back/"),
        *under("/admin/", "autocomplete/ r/{game_type}/{game}/ nowhere/"),
        *under("/admin/letters/complaint/", "add/ {complaint}/delete/"),
        *(each for root, row in WORLD.items() for each in under(root, f"add/ {row}delete/")),
        CONSOLE + "delete/",
        "/api/nowhere/",
        *under("/", "admin/login/ accounts/password/reset/done/"),  # these only send one away
    ],
}


def addresses_with_access(midgame):
    """Each address, with those who are let in."""
    return [
        (address.format(**midgame.keys), admitted)
        for admitted, addresses in ROUTE_ACCESS.items()
        for address in addresses
    ]


def team_game_addresses(midgame):
    """The main game's addresses that are not listed for the team game, with who may be let in."""
    listed = {address for addresses in ROUTE_ACCESS.values() for address in addresses}
    for admitted, addresses in ROUTE_ACCESS.items():
        # A listed game shows to all what an unlisted one shows to those who have left it.
        allowed = ANYONE if "replaced" in admitted else TEAM_PLAYERS if "owner" in admitted else ()
        for address in addresses:
            if (twin := address.replace("{game}", "{teams}")) not in listed:
                yield twin.format(**midgame.keys), allowed


def routes(patterns=None, prefix=""):
    """Every route of the site, as its pattern is written."""
    for each in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(each.pattern)
        yield from routes(each.url_patterns, route) if isinstance(each, URLResolver) else [route]
