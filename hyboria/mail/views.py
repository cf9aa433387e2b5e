import logging
from typing import cast

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from games.models import User
from games.news import NoticeKind
from games.refreshes import seen_among
from games.refusal import Refusal
from games.submissions.changes import Fact, refuse_if_changed
from hyboria.mail import addresses
from hyboria.mail.composing import outgoing_mail
from hyboria.mail.models import Subscription
from kingdoms.notice_words import notice_text

logger = logging.getLogger(__name__)

NOTICES_A_PAGE = 12


@require_safe
@login_required
@never_cache
def notices(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    paginator = Paginator(user.notices.select_related("game__setting"), NOTICES_A_PAGE)
    page = paginator.get_page(request.GET.get("page"))
    fresh = [notice.pk for notice in page if not notice.read_at]
    seen = [notice.pk for notice in seen_among(request, page) if not notice.read_at]
    user.notices.filter(pk__in=seen).update(read_at=timezone.now())
    wishes = Subscription.of(user)
    kinds = [(kind, kind not in wishes.muted) for kind in _kinds_for(user)]
    context = {"page": page, "fresh": fresh, "wishes": wishes, "kinds": kinds}
    context["told"] = [(notice, notice_text(notice)) for notice in page]
    return render(request, "mail/notices.html", context | {"shown_facts": _choice_of(wishes)})


@require_POST
@login_required
def choose_mail(request: HttpRequest) -> HttpResponse:
    user, wanted = cast(User, request.user), request.POST.getlist("kinds")
    muted = sorted(kind.value for kind in _kinds_for(user) if kind not in wanted)
    try:
        refuse_if_changed(request.POST, _choice_of(Subscription.of(user)))
    except Refusal as refusal:
        messages.error(request, str(refusal))
    else:
        Subscription.objects.update_or_create(user=user, defaults={"muted": muted})
        messages.success(request, "Your choice of mail is saved.")
    return redirect("mail:notices")


def _choice_of(wishes: Subscription) -> dict[str, Fact]:
    news = "Your choice of mail was changed while the page was open. It now stands as below."
    return {"muted": Fact(sorted(wishes.muted), news)}


@require_POST
@login_required
def ask_to_confirm(request: HttpRequest) -> HttpResponse:
    """Sends at once, so that the page can say truly whether the mail went."""
    user = cast(User, request.user)
    if not (settings.HYBORIA_MAIL and user.email):
        return redirect("mail:notices")
    try:
        outgoing_mail(addresses.confirmation_request(user)).send()
    except Refusal as refusal:
        messages.error(request, str(refusal))
    except OSError as error:
        logger.warning("A request to confirm an address could not be sent: %s", error)
        messages.error(request, "The mail could not be sent. Check the address, or try later.")
    else:
        messages.success(request, f"A link has been sent to {user.email}. Open it within a week.")
    return redirect("mail:notices")


@never_cache
def confirm_address(request: HttpRequest, token: str) -> HttpResponse:
    """It takes a button, because mail filters open every link that they see."""
    owner = addresses.user_to_confirm(token)
    if owner is None:
        return render(request, "mail/dead_link.html", status=404)
    if done := request.method == "POST":
        addresses.confirm(owner)
    return render(request, "mail/confirm.html", {"owner": owner, "done": done})


@csrf_exempt  # the token is the proof, and a mail program's own button sends no other
@never_cache
def mute(request: HttpRequest, token: str) -> HttpResponse:
    found = addresses.whom_to_mute(token)
    if found is None:
        return render(request, "mail/dead_link.html", status=404)
    owner, kind = found
    everything = "all" in request.POST
    if done := request.method == "POST":
        addresses.mute(owner, list(NoticeKind.values) if everything else [kind])
    label = dict(NoticeKind.choices).get(kind, kind)
    context = {"label": label, "done": done, "everything": everything}
    return render(request, "mail/mute.html", context)


def _kinds_for(user: User) -> list[NoticeKind]:
    return [kind for kind in NoticeKind if user.is_staff or kind != NoticeKind.TROUBLE]
