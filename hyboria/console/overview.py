"""What the console shows of one game."""

from dataclasses import dataclass
from typing import Any

from django.utils import timezone

from games.clock import LONGEST_SILENCE
from games.holidays import veils_attendance
from games.models import HandIn, Heartbeat, Seat
from games.outages import disk_is_full
from games.pace import describe_pace
from hyboria.console import clock_acts, people_acts, team_acts, turn_acts
from hyboria.console.act import ActForm, GameConsole

LOG_LINES = 200

ACT_GROUPS: dict[str, tuple[type[ActForm], ...]] = {
    "The turn": (turn_acts.Begin, turn_acts.RunNow, clock_acts.Resume, turn_acts.Try),
    "The clock": (
        clock_acts.SetDeadline,
        clock_acts.Pause,
        clock_acts.AddHoliday,
        clock_acts.CancelHoliday,
    ),
    "People": (
        people_acts.SeatPlayers,
        people_acts.ReplacePlayer,
        people_acts.OfferKingdoms,
        team_acts.ArrangeTeams,
        people_acts.RenewInvitation,
        people_acts.Announce,
        people_acts.AppointGms,
    ),
    "Last resorts": (turn_acts.TakeBack, turn_acts.End),
}
ACTS = {act.slug: act for group in ACT_GROUPS.values() for act in group}


@dataclass(frozen=True)
class Button:
    slug: str
    title: str
    asks_first: bool


@dataclass(frozen=True)
class SeatRow:
    seat: Seat
    player: str
    hand_in: HandIn | None
    veiled: bool

    @property
    def standing(self) -> str:
        if self.seat.fallen:
            return "Fallen"
        if self.seat.away:
            return "Away"
        if self.hand_in is None:
            return "No sheet"
        return "Ready" if self.hand_in.ready else "Saved"


def overview(console: GameConsole) -> dict[str, Any]:
    game = console.game
    rows, beat = _seat_rows(console), Heartbeat.objects.first()
    expected = set(game.seats.awaited().values_list("pk", flat=True))
    awaited = [row for row in rows if row.seat.pk in expected]
    return {
        "pace": describe_pace(game),
        "buttons": _buttons(console),
        "seats": rows,
        "awaited": len(awaited),
        "handed_in": sum(row.hand_in is not None for row in awaited),
        "ready": sum(row.standing == "Ready" for row in awaited),
        "last_run": game.turns.exclude(ran_at=None).order_by("number").last(),
        "error": console.turn.last_error if console.turn and console.sees_secrets else "",
        "disk_is_full": disk_is_full(),
        "last_sweep": beat and beat.at,
        "sweep_is_alive": bool(beat and timezone.now() - beat.at <= LONGEST_SILENCE),
        "stoppage": beat if beat and beat.stood_since else None,
        "gms": game.gms.order_by("username"),
        "candidates": game.candidates.count(),
        "holidays": game.holidays.all(),
        "acts": game.acts.select_related("actor")[:LOG_LINES],
    }


def _buttons(console: GameConsole) -> dict[str, list[Button]]:
    groups = {
        heading: [
            Button(act.slug, act.title, act.asks_first(console))
            for act in group
            if act.applies(console) and act.is_permitted(console)
        ]
        for heading, group in ACT_GROUPS.items()
    }
    return {heading: buttons for heading, buttons in groups.items() if buttons}


def _seat_rows(console: GameConsole) -> list[SeatRow]:
    hand_ins = {row.seat_id: row for row in console.turn.hand_ins.all()} if console.turn else {}
    seats, named = console.game.seats.held().select_related("player"), console.sees_players
    veiled = not named and veils_attendance(console.game, seats)
    return [
        SeatRow(seat, str(seat.player) if named else "Hidden", hand_ins.get(seat.pk), veiled)
        for seat in seats
    ]
