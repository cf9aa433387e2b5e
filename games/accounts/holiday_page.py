"""The page on which a player declares a holiday, changes it or ends it."""

from typing import Any, cast

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from games.accounts.views import ACCOUNT_CHANGES
from games.holidays import MOST_DAYS_AWAY, end_holiday, set_holiday
from games.models import User
from games.refusal import Refusal
from games.submissions.changes import Fact, StaleCheckForm, refuse_if_changed


class OwnHolidayForm(StaleCheckForm, forms.Form):
    first_day = forms.DateField(widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"))
    last_day = forms.DateField(widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"))

    def __init__(self, user: User, data: Any = None) -> None:
        days = user.holiday
        initial = {"first_day": days.first, "last_day": days.last} if days else {}
        super().__init__(data, initial=initial)
        self.fields["last_day"].help_text = (
            f"Both days count, up to {MOST_DAYS_AWAY} in all. They begin and end at midnight, "
            f"{str(user.zone_for(None)).replace('_', ' ')} time."
        )


@login_required
def holiday(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    form = OwnHolidayForm(user, request.POST if request.method == "POST" else None)
    if form.is_bound:
        ACCOUNT_CHANGES.spend(request)
    if form.is_valid():
        try:
            set_holiday(user, form.cleaned_data["first_day"], form.cleaned_data["last_day"])
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, "Your holiday is saved.")
            return redirect("holiday")
    return render(request, "account/holiday.html", {"form": form, "shown_facts": _facts(user)})


@require_POST
@login_required
def end(request: HttpRequest) -> HttpResponse:
    user = cast(User, request.user)
    ACCOUNT_CHANGES.spend(request)
    done = "Your holiday is over." if user.is_on_holiday else "Your holiday is called off."
    try:
        refuse_if_changed(request.POST, _facts(user))
    except Refusal as refusal:
        messages.error(request, str(refusal))
    else:
        end_holiday(user)
        messages.success(request, done)
    return redirect("holiday")


def _facts(user: User) -> dict[str, Fact]:
    return {"holiday": Fact(user.holiday, "Your holiday was changed while the page was open.")}
