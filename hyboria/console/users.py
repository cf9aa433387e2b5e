"""Accounts, which only the host manages."""

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import Group
from django.http import HttpRequest

from games.models import User

admin.site.unregister(Group)  # a GM's rights come from the games they are appointed to


@admin.register(User)
class AccountAdmin(UserAdmin[User]):
    list_display = ("username", "email", "is_staff", "is_guest", "last_login")
    list_filter = ("is_staff", "is_superuser", "is_guest", "is_active")
    search_fields = ("username", "email")
    readonly_fields = ("last_login", "date_joined")
    fieldsets = (
        (None, {"fields": ("username", "password", "email", "time_zone")}),
        (
            "Rights",
            {
                "description": "Staff are GMs: they may start games and manage their own. "
                "A superuser is a host, who manages every game and every account.",
                "fields": ("is_active", "is_staff", "is_superuser"),
            },
        ),
        ("Dates", {"fields": ("last_login", "date_joined")}),
    )

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        """Deleting here would list a player's seats and skip their games' locks. Deactivate."""
        return False
