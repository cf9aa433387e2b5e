"""A page for each kingdom, province and character, and the search that finds them."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import islice

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from engine.orders.diplomacy.acquaintance import known_courts
from engine.orders.sheet.context import SheetContext
from engine.world.terms import CharacterId, KingdomCode, ProvinceId, kingdom_of
from games.access import seat_or_404
from games.models import Seat
from games.wording import say
from kingdoms.atlas import overlay_of
from kingdoms.reporting import search
from kingdoms.reporting.blocks import ReportTable
from kingdoms.reporting.chronicle_index import ChronicleIndex, chronicle_index_of
from kingdoms.reporting.dealings import regard_of
from kingdoms.reporting.dossiers import Dossier, DossierBuilder
from kingdoms.reporting.maps import map_round
from kingdoms.reporting.mentions import Mentions
from kingdoms.reporting.names import people_known_to
from kingdoms.reporting.past_events import past_events_about
from kingdoms.reporting.prose_writer import ProseWriter, people_in
from kingdoms.reporting.speeches import speeches_to
from kingdoms.reporting.tables import Row
from kingdoms.storage import scenario_of, tuning_of, view_of
from kingdoms.storage.archive import partial_reports_of
from kingdoms.views.notes import NoteForm
from kingdoms.views.reports import private
from kingdoms.voices.utterances import utterance_in

MENTIONS_A_PAGE = 20
REPORTS_A_PAGE = 5
MOST_FOUND = 30
LONGEST_QUERY = 100
CHARACTER_ID = re.compile(r"[A-Z]{4}-([0-9]{1,9}|CHA|ADJ)")
AMONG: dict[str, Callable[[Mentions], Iterable[object]]] = {
    "kingdom": lambda named: named.kingdoms,
    "province": lambda named: named.provinces,
    "character": lambda named: named.characters,
}


@require_safe
@login_required
@private
def index(request: HttpRequest, game_id: int) -> HttpResponse:
    seat = seat_or_404(request, game_id)
    builder = _dossier_builder(seat)
    view, query = builder.view, request.GET.get("q", "")[:LONGEST_QUERY].strip()
    own_notes = seat.game.notes.filter(author=seat.player_id).order_by("-saved_at")
    notes = {(note.dossier, note.key): note.text for note in own_notes}
    named = people_known_to(seat.game, seat.kingdom) if query or notes else ()
    entries = list(search.entries(builder.writer.scenario, view, named))
    found = search.find(query, entries, notes)
    context: dict[str, object] = {
        "seat": seat,
        "game": seat.game,
        "query": query,
        "found": found[:MOST_FOUND],
        "unlisted": len(found[MOST_FOUND:]),
    }
    if request.headers.get("HX-Target") == "found":
        return render(request, "kingdoms/found.html", context)
    known = {(entry.dossier, entry.key): entry for entry in entries}
    context["notes"] = [
        (known.get(key) or search.SearchEntry(*key, "A stranger", ""), text)
        for key, text in notes.items()
    ]
    context["blocks"] = [
        _powers(builder),
        builder.foreigners("Foreigners known to us", view.intel.characters.values()),
    ]
    return render(request, "kingdoms/dossiers.html", context)


@login_required
@private
def kingdom(request: HttpRequest, game_id: int, key: str) -> HttpResponse:
    seat, code = seat_or_404(request, game_id), KingdomCode(key)
    builder = _dossier_builder(seat)
    if code not in builder.writer.scenario.realms | builder.writer.scenario.areas:
        raise Http404("There is no such kingdom.")
    dossier = builder.kingdom(code)
    return _page(request, seat, builder, ("kingdom", key), dossier)


@login_required
@private
def province(request: HttpRequest, game_id: int, key: int) -> HttpResponse:
    seat = seat_or_404(request, game_id)
    builder = _dossier_builder(seat)
    if key not in builder.writer.scenario.lands:
        raise Http404("There is no such province.")
    dossier = builder.province(ProvinceId(key))
    return _page(request, seat, builder, ("province", str(key)), dossier)


@login_required
@private
def character(request: HttpRequest, game_id: int, key: str) -> HttpResponse:
    """Every id has a page, or its absence would tell who lives at a foreign court."""
    seat, who = seat_or_404(request, game_id), CharacterId(key)
    builder = _dossier_builder(seat)
    if not CHARACTER_ID.fullmatch(key) or kingdom_of(who) not in builder.writer.scenario.realms:
        raise Http404("There is no such character.")
    chronicle = chronicle_index_of(seat.game)
    dossier = builder.character(who, people_known_to(seat.game, seat.kingdom, chronicle))
    return _page(request, seat, builder, ("character", key), dossier, chronicle)


def _dossier_builder(seat: Seat) -> DossierBuilder:
    view = view_of(seat.game, seat.kingdom)
    writer = ProseWriter(scenario_of(seat.game), view.kingdom, seat.game_id, people=people_in(view))
    return DossierBuilder(writer, view)


def _powers(builder: DossierBuilder) -> ReportTable:
    writer, view = builder.writer, builder.view
    scenario = writer.scenario
    dry = (land for land in scenario.lands.values() if not land.sea)
    sizes = Counter(view.owner(scenario, land.id) for land in dry)
    rows: list[Row] = [
        {
            say("Kingdom"): writer.power(code, arms=True),
            "Provinces": sizes[code],
            "At first": len(scenario.homelands[code]),
            "Standing with us": builder.relation(code),
            "Its regard": regard_of(view.dealings.record(code)),
        }
        for code in sorted(scenario.realms, key=lambda code: (-sizes[code], code))
    ]
    return ReportTable(say("The kingdoms"), rows)


def _page(
    request: HttpRequest,
    seat: Seat,
    builder: DossierBuilder,
    subject: tuple[str, str],
    dossier: Dossier,
    chronicle: ChronicleIndex | None = None,
) -> HttpResponse:
    form = NoteForm(seat, *subject, request.POST.dict() if request.method == "POST" else None)
    if form.is_valid():
        form.save()
        messages.success(request, "Your notes are saved.")
        return redirect(request.path)
    writer = builder.writer
    overlay = overlay_of(builder.view, writer.scenario)
    places, chronicle = dossier.places, chronicle or chronicle_index_of(seat.game)
    context = {
        "seat": seat,
        "game": seat.game,
        "dossier": dossier,
        "subject": subject[0],
        "key": subject[1],
        "form": form,
        "map": map_round(seat.game, places, overlay) if places else "",
        "chronicled": chronicle.latest_about(subject[1], writer),
        "bearer": None if subject[0] == "province" else kingdom_of(CharacterId(subject[1])),
    }
    if dossier.dealings:
        context |= _bargaining(seat, builder, KingdomCode(subject[1]))
    context |= _mentions(request, seat, builder, subject)
    return render(request, "kingdoms/dossier.html", context)


def _bargaining(seat: Seat, builder: DossierBuilder, court: KingdomCode) -> dict[str, object]:
    """Whether the page tells of dealings with a court, and whether an offer can be made to it."""
    view, tuning = builder.view, tuning_of(seat.game)
    context = SheetContext(view, builder.writer.scenario, tuning)
    known, allowed = known_courts(context), context.may_bargain(court)
    return {
        "bargains": allowed or court in view.dealings.records,
        "may_offer": allowed and not (seat.game.is_finished or seat.fallen),
        "known": court in known,
        "has_spies": tuning.rules.intrigue,
        "waiting": view.dealings.offer_from(court),
    }


def _mentions(
    request: HttpRequest, seat: Seat, builder: DossierBuilder, subject: tuple[str, str]
) -> dict[str, object]:
    """Those of a few turns, unless all are asked for, so that a long game's page is no slower."""
    (kind, key), played = subject, builder.view.today.turn - 1
    spans = [_span(last) for last in range(played, 0, -REPORTS_A_PAGE)]
    everything = request.GET.get("until") == "all"
    span = _span(min(_number(request, "until") or played, played))
    reports = partial_reports_of(seat.game, seat.kingdom, None if everything else span)
    skip = _number(request, "skip")
    recalled = list(
        islice(past_events_about(reports, key, AMONG[kind]), skip, skip + MENTIONS_A_PAGE + 1)
    )
    older = ""
    if recalled[MENTIONS_A_PAGE:]:
        older = f"until={'all' if everything else span[-1]}&skip={skip + MENTIONS_A_PAGE}"
    elif not everything and span.start > 1:
        older = f"until={span.start - 1}"
    shown = recalled[:MENTIONS_A_PAGE]
    spoken = any(utterance_in(each.event) for each in shown)
    speeches = speeches_to(seat.game, seat.kingdom) if spoken else {}
    return {
        "mentions": [(each, each.told(builder.writer, speeches)) for each in shown],
        "older": older,
        "spans": spans if len(spans) > 1 else [],
        "span": None if everything else span,
    }


def _span(last: int) -> range:
    return range(max(1, last - REPORTS_A_PAGE + 1), last + 1)


def _number(request: HttpRequest, name: str) -> int:
    asked = request.GET.get(name, "")
    return int(asked) if asked.isdecimal() and len(asked) < 6 else 0
