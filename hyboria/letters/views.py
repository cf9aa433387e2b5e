from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST, require_safe

from games.access import seat_or_404
from games.letters import writing
from games.letters.forms import ComplaintForm
from games.letters.inbox import Addressee, Inbox
from games.models import Seat
from games.refreshes import is_refresh, seen_among
from games.refusal import Refusal
from games.submissions.changes import refuse_if_changed
from hyboria.letters.forms import ThreadForm, ruler_as_fact
from hyboria.letters.inbox import inbox_of

LETTERS_A_PAGE = 20
private = cache_control(private=True, no_cache=True)


@require_safe
@login_required
@private
def index(request: HttpRequest, game_id: int) -> HttpResponse:
    """With `?enclose=`, as in `report:3` or `province:12`, it asks for a recipient."""
    inbox = inbox_of(seat_or_404(request, game_id))
    everyone = inbox.correspondents()
    known = [each for each in everyone if each.latest or not each.bar or inbox.blocks(each.seat)]
    reachable = [each.seat for each in everyone if not each.bar]
    return letters_page(
        request,
        inbox,
        "index",
        known=known,
        groups=inbox.groups(),
        reachable=reachable,
        has_allies=len(reachable) > 1 and any(seat in reachable for seat in inbox.secret_allies),
        strangers=[each for each in everyone if each not in known],
        enclose=request.GET.get("enclose", ""),
    )


@login_required
@private
def thread(request: HttpRequest, game_id: int, kingdom: str | None = None) -> HttpResponse:
    """The correspondence with one kingdom or, with none, the herald's board."""
    inbox = inbox_of(seat_or_404(request, game_id))
    other = _other(inbox, kingdom) if kingdom else None
    return thread_page(request, inbox, other, other=other, blocked=other and inbox.blocks(other))


def thread_page(
    request: HttpRequest, inbox: Inbox, other: Addressee, /, **more: object
) -> HttpResponse:
    """Shows a thread and marks it read, or sends what has been written in it."""
    posted = request.POST if request.method == "POST" else None
    form = ThreadForm(inbox, other, posted, initial={"enclose": request.GET.get("enclose")})
    preview = None
    if form.is_valid() and "preview" in request.POST:
        preview = form.enclosure()
    elif form.is_valid():
        written = form.cleaned_data
        try:
            writing.send(inbox, other, written["text"], form.enclosure(), written["seal"])
        except Refusal as refusal:
            form.add_error(None, f"This was not sent. {refusal}")
        else:
            messages.success(request, "Your letter is sent." if other else "It is proclaimed.")
            return redirect(request.path)
    if other is None:
        form.fields["text"].label = "Your proclamation"
    page = Paginator(inbox.thread(other), LETTERS_A_PAGE).get_page(request.GET.get("page"))
    fresh = inbox.mark_read(other, seen_among(request, page))
    if is_refresh(request):
        fresh |= inbox.unread_among(other, list(page))
    return letters_page(
        request,
        inbox,
        "thread",
        bar=inbox.bar_to(other),
        form=form,
        preview=preview,
        page=page,
        fresh=fresh,
        **more,
    )


@require_POST
@login_required
def block(request: HttpRequest, game_id: int, kingdom: str) -> HttpResponse:
    inbox = inbox_of(seat_or_404(request, game_id))
    other, blocked = _other(inbox, kingdom), "unblock" not in request.POST
    try:
        refuse_if_changed(request.POST, ruler_as_fact(inbox, other))
        writing.set_block(inbox, other, blocked)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, f"{other.title} is {'blocked' if blocked else 'unblocked'}.")
    return redirect("games:correspondence", game_id, kingdom)


@require_safe
@login_required
@private
def enclosure(request: HttpRequest, game_id: int, letter_id: int) -> HttpResponse:
    inbox = inbox_of(seat_or_404(request, game_id))
    with_enclosures = inbox.readable().filter(struck=False).exclude(enclosure_title="")
    return letters_page(
        request, inbox, "enclosure", letter=get_object_or_404(with_enclosures, pk=letter_id)
    )


@login_required
@private
def complain(request: HttpRequest, game_id: int, letter_id: int) -> HttpResponse:
    inbox = inbox_of(seat_or_404(request, game_id))
    letter = get_object_or_404(inbox.readable().exclude(sender=inbox.tenure), pk=letter_id)
    form = ComplaintForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            writing.complain(inbox, letter, form.cleaned_data["reason"])
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, "The letter is reported to the GM.")
            return redirect("games:letters", game_id)
    return letters_page(request, inbox, "complain", letter=letter, form=form)


def complaints(request: HttpRequest, game_id: int) -> HttpResponse:
    """Where a GM's notice leads. The admin decides who may look."""
    return redirect(reverse("admin:letters_complaint_changelist"))


def _other(inbox: Inbox, kingdom: str) -> Seat:
    if kingdom == inbox.seat.kingdom:
        raise Http404("You cannot write to yourself.")
    return get_object_or_404(inbox.game.seats, kingdom=kingdom)


def letters_page(request: HttpRequest, inbox: Inbox, name: str, **values: object) -> HttpResponse:
    context = {"inbox": inbox, "seat": inbox.seat, "game": inbox.game, **values}
    return render(request, f"letters/{name}.html", context)
