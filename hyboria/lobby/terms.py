"""A game's options, as a player reads them."""

from django.utils import timezone

from games.models import Game
from games.pace import describe_pace
from games.teams import describe_teams
from games.time_words import describe_span
from games.wording import say
from kingdoms.storage import scenario_of, tuning_of
from kingdoms.worlds import worlds


def terms_of(game: Game) -> dict[str, str]:
    tuning = tuning_of(game)
    calendar = tuning.calendar
    earliest, latest = calendar.ice_age
    ice = f"turn {earliest}" if earliest == latest else f"a secret turn from {earliest} to {latest}"
    terms = {
        "World": scenario_of(game).name,
        **_terms_of_a_new_world(game),
        "Pace": pace_of(game),
        "Computer": game.level.capitalize(),
        "Ice Age": f"On {ice}",
        "Standings": (
            say(f"Published {calendar.standings_due} and with each omen")
            if calendar.publish_standings
            else "Secret until the game ends"
        ),
    }
    if tuning.rules.ranks:
        terms["Standings"] = f"The table of notoriety is published {calendar.standings_due}"
    if tuning.rules.crown:
        terms["Victory"] = "To whoever takes the crown, or else to the most notorious"
    if game.building:
        terms["House rule"] = "Building: towns, forts and roads"
    if not game.solo:
        terms |= _terms_of_company(game)
    unlike = "a new world" if game.world_seed else "a game with a house rule"
    ranked = "Yes" if game.enters_hall else f"Yes, but {unlike} has no hall of fame"
    return terms | {"Ranked": ranked if game.ranked else "No"}


def pace_of(game: Game) -> str:
    if game.solo:
        return "Your own"
    if game.interval or game.weekdays:
        return describe_pace(game) + (", or once all are ready" if game.run_when_ready else "")
    return "A turn runs once all are ready" if game.run_when_ready else "The GM runs each turn"


def _terms_of_a_new_world(game: Game) -> dict[str, str]:
    """All that is needed to draw it for another game."""
    if not game.world_seed:
        return {}
    peoples = worlds().get(game.peoples)
    size = sum(realm.playable for realm in scenario_of(game).realms.values())
    return {
        "Peoples": peoples.scenario.name if peoples else game.peoples,
        "World’s seed": f"{game.world_seed}, for {size} players",
    }


def _terms_of_company(game: Game) -> dict[str, str]:
    allowed = game.missed_turns_allowed
    holidays = game.holidays.filter(last_day__gte=timezone.localdate())
    terms = {
        "Teams": describe_teams(game),
        "Grace": f"{describe_span(game.grace)}, once a turn" if game.grace else "",
        "Holidays": "; ".join(map(str, holidays)),
        "Missed turns": (
            f"After {allowed} in a row, a seat is offered to others"
            if allowed
            else "A seat is never lost"
        ),
        "Joining": "Open to all" if game.listed else "By invitation",
        "Least share": (
            f"{game.least_share}% of turns handed in; newcomers are welcome"
            if game.least_share
            else ""
        ),
        "Kingdoms": say(game.get_allotment_display()) if game.is_forming else "",
        "Contact": game.get_contact_display(),
        "Names": "Hidden until the game ends" if game.anonymous else "Shown",
        # A GM may be playing, so an anonymous game does not name them either.
        "GM": "" if game.hides_players else ", ".join(sorted(map(str, game.gms.all()))),
        "Organiser": "" if game.hides_players else str(game.organiser or ""),
    }
    return {name: text for name, text in terms.items() if text}
