"""The holiday on the caller's account."""

from datetime import date
from typing import Annotated

from msgspec import Meta, Struct
from rest_framework.request import Request

from games.accounts.views import ACCOUNT_CHANGES
from games.holidays import end_holiday, set_holiday
from games.models import User
from hyboria.api.endpoint import Endpoint, RequestBody, operation


class HolidayDates(RequestBody):
    first_day: Annotated[date, Meta(description="In your account's time zone.")]
    last_day: Annotated[date, Meta(description="It counts as a day of the holiday.")]


class MyHoliday(Struct):
    """Both days are null unless a holiday is under way or to come."""

    first_day: date | None
    last_day: date | None
    under_way: bool


class OwnHoliday(Endpoint):
    @operation("getHoliday")
    def get(self, request: Request) -> MyHoliday:
        """The days on which the computer rules all your kingdoms in shared games."""
        return _holiday_of(request.user)

    @operation("setHoliday")
    def put(self, request: Request, body: HolidayDates) -> MyHoliday:
        """Declare a holiday, or change the one that you have."""
        ACCOUNT_CHANGES.spend(request)
        set_holiday(request.user, body.first_day, body.last_day)
        return _holiday_of(request.user)

    @operation("endHoliday")
    def delete(self, request: Request) -> MyHoliday:
        """Come back now, or call off a holiday that has not begun."""
        ACCOUNT_CHANGES.spend(request)
        end_holiday(request.user)
        return _holiday_of(request.user)


def _holiday_of(player: User) -> MyHoliday:
    days = player.holiday
    if days is None:
        return MyHoliday(None, None, under_way=False)
    return MyHoliday(days.first, days.last, player.is_on_holiday)
