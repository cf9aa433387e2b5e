#!/usr/bin/env python3
"""A small bot that plays one turn through the API. It needs only Python.

    HYBORIA_TOKEN=hyb_... python examples/bot.py SITE [GAME]

With no game it starts a solo one. It keeps the orders that are on the sheet, finds safe work for
idle characters, sends new troops to an army, and hands the sheet in.
"""

import argparse
import json
import os
import sys
from typing import Any
from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen

Json = dict[str, Any]

# Each character or troop gets the first of these that is legal and draws no warning.
WISHES = ("bless", "actively-rule", "spy-on-world", "counterspy-court", "assign-troop")


class Api:
    def __init__(self, site: str, token: str) -> None:
        self.root = f"{site.rstrip('/')}/api/v1/"
        self.headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}

    def __call__(self, method: str, path: str, **body: Any) -> Any:
        data = None if method == "GET" else json.dumps(body).encode()
        request = Request(self.root + path, data, self.headers, method=method)
        with urlopen(request, timeout=120) as response:
            return json.load(response)


def complete(api: Api, game: str, kind: Json, given: Json) -> Json | None:
    """An order of this kind, with the first legal choice for each field that it lacks."""
    for field in (each["name"] for each in kind["fields"] if each["name"] not in given):
        found = api("POST", f"{game}choices/", kind=kind["kind"], field=field, given=given)
        if not found["choices"]:
            return None
        given = {**given, field: found["choices"][0]["value"]}
    return {"order": kind["kind"], **given}


def find_work(api: Api, game: str, orders: list[Json]) -> list[Json]:
    kinds = {kind["kind"]: kind for kind in api("GET", "order-kinds/?size=100")["results"]}
    court = api("GET", f"{game}view/")["court"]["characters"]
    for command in api("GET", f"{game}legal/")["commands"]:
        given = command["given"]
        busy = any(given.items() <= order.items() for order in orders)
        # Any command takes a character off an army.
        if busy or court.get(command["subject"], {}).get("army"):
            continue
        for wish in (wish for wish in WISHES if wish in command["kinds"]):
            if order := complete(api, game, kinds[wish], given):
                verdict = api("POST", f"{game}check/", orders=[*orders, order])["verdicts"][-1]
                if not verdict["refusal"] and not verdict["warnings"]:
                    orders = [*orders, order]
                    break
    return orders


def play_a_turn(api: Api, game_id: int | None) -> None:
    about = api("GET", f"games/{game_id}/") if game_id else api("POST", "games/")
    game = f"games/{about['id']}/"
    sheet = api("GET", f"{game}sheet/")
    turn, orders = sheet["turn"], find_work(api, game, sheet["orders"])
    sheet = api(
        "PUT", f"{game}sheet/", turn=turn, revision=sheet["revision"], orders=orders, ready=True
    )
    print(f"Game {about['id']}, turn {turn}, as {about['kingdom_name']}:\n{sheet['text']}")
    if about["solo"]:
        api("POST", f"{game}run/", turn=turn)
        treasury = api("GET", f"{game}reports/{turn}/")["view"]["treasury"]
        print(f"The turn has been run. The treasury holds {treasury['talents']} talents.")


def main() -> None:
    parser = argparse.ArgumentParser(description="Play one turn of Hyboria.")
    parser.add_argument("site", help="the site's address")
    parser.add_argument("game", nargs="?", type=int, help="its id; without one, a solo game begins")
    arguments = parser.parse_args()
    token = os.environ.get("HYBORIA_TOKEN", "").strip()
    if not token:
        sys.exit("Set HYBORIA_TOKEN to a token from your account page.")
    if not arguments.site.startswith(("http://", "https://")):
        sys.exit("Begin the site's address with http:// or https://.")
    try:
        play_a_turn(Api(arguments.site, token), arguments.game)
    except HTTPError as error:
        ours = error.headers.get_content_type() == "application/json"
        sys.exit(json.load(error)["message"] if ours else f"{error.url} answered {error.code}.")
    except URLError as error:
        sys.exit(f"{arguments.site} cannot be reached: {error.reason}.")


if __name__ == "__main__":
    main()
