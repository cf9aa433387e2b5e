"""The page of a person's devices, and its buttons."""

from datetime import timedelta
from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.accounts.limits import Limit
from games.models import User
from games.refusal import Refusal
from games.submissions.changes import Fact, refuse_if_changed
from hyboria.push.devices import SUBSCRIBED, add_device, devices_of, has_device, read_subscription
from hyboria.push.models import Device, QueuedPush
from hyboria.push.sending import queue_test
from hyboria.push.wording import PUSHED_KINDS

ADDITIONS = Limit("new devices", 30, timedelta(hours=1))
TESTS = Limit("tests", 10, timedelta(minutes=10))


@require_safe
@login_required
@never_cache
def devices(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    retried = QueuedPush.objects.filter(device__user=user, due_at__isnull=False, attempts__gt=1)
    unanswered = set(retried.values_list("device", flat=True))
    rows = [
        {
            "device": device,
            "is_this": device.session_key == request.session.session_key,
            "is_unanswered": device.pk in unanswered,
            "kinds": [(kind, kind not in device.muted) for kind in PUSHED_KINDS],
            "facts": _choice_of(device),
        }
        for device in devices_of(user)
    ]
    if not any(row["is_this"] for row in rows):  # it may have been removed from another
        request.session.pop(SUBSCRIBED, None)
    return render(request, "push/devices.html", {"rows": rows})


@require_POST
@login_required
def add(request: HttpRequest) -> HttpResponse:
    """For the page's script. With `renewal`, the browser has changed its subscription unasked."""
    user, given = cast(User, request.user), request.POST
    if "renewal" in given and not has_device(request.session):
        request.session.pop(SUBSCRIBED, None)
        return JsonResponse({"on": False})
    try:
        ADDITIONS.spend(request)
        endpoint, p256dh, auth = (given.get(name, "") for name in ("endpoint", "p256dh", "auth"))
        device = read_subscription(endpoint, p256dh, auth, request.headers.get("User-Agent", ""))
        add_device(user, request.session, device)
    except Refusal as refusal:
        return JsonResponse({"problem": str(refusal)}, status=400)
    return JsonResponse({"on": True})


@require_POST
@login_required
def choose(request: HttpRequest) -> HttpResponse:
    if device := _named_device(request):
        wanted = request.POST.getlist("kinds")
        try:
            refuse_if_changed(request.POST, _choice_of(device))
        except Refusal as refusal:
            messages.error(request, str(refusal))
        else:
            muted = sorted(kind.value for kind in PUSHED_KINDS if kind not in wanted)
            Device.objects.filter(pk=device.pk).update(muted=muted)
            messages.success(request, f"Your choice for {device} is saved.")
    return redirect("push:devices")


@require_POST
@login_required
def send_test(request: HttpRequest) -> HttpResponse:
    if device := _named_device(request):
        if TESTS.allows(request):
            queue_test(device)
            messages.success(request, f"A test is on its way to {device}.")
        else:
            messages.error(request, TESTS.message)
    return redirect("push:devices")


@require_POST
@login_required
def remove(request: HttpRequest) -> HttpResponse:
    if device := _named_device(request):
        device.delete()
        messages.success(request, f"{device} gets no more notifications.")
    return redirect("push:devices")


def _named_device(request: HttpRequest) -> Device | None:
    own = {str(device.pk): device for device in cast(User, request.user).devices.all()}
    device = own.get(request.POST.get("device", ""))
    if device is None:
        messages.error(request, "That device is no longer on your list.")
    return device


def _choice_of(device: Device) -> dict[str, Fact]:
    news = "Your choice was changed while the page was open. It now stands as below."
    return {"muted": Fact(sorted(device.muted), news)}
