"""Accounts, which only the host manages."""

from typing import Any
from urllib.parse import urlsplit

from django.contrib import admin, messages
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import Group
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html

from games.accounts.deletion import delete_account
from games.accounts.passwords import reset_link
from games.models import User
from games.organiser.office import pass_on_if_gone
from games.refusal import Refusal
from hyboria.addresses import on_this_site

admin.site.unregister(Group)  # a GM's rights come from the games they are appointed to


@admin.register(User)
class AccountAdmin(UserAdmin[User]):
    list_display = ("username", "email", "is_staff", "is_guest", "last_login")
    list_filter = ("is_staff", "is_superuser", "is_guest", "is_active")
    search_fields = ("username", "email")
    readonly_fields = ("lost_password", "last_login", "date_joined")
    fieldsets = (
        (None, {"fields": ("username", "password", "lost_password", "email", "time_zone")}),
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
        """One at a time, and never a host: take their rights away first."""
        return request.user.is_superuser and obj is not None and not obj.is_superuser

    def get_deleted_objects(
        self, objs: Any, request: HttpRequest
    ) -> tuple[list[str], dict[str, int], set[str], list[str]]:
        """The admin would otherwise list a player's seats, in anonymous games too."""
        lost = "their notes and unfinished solo games. The computer takes over their other seats."
        return [f"{user}, with {lost}" for user in objs], {}, set(), []

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> Any:
        try:
            return super().delete_view(request, object_id, extra_context)
        except Refusal as refusal:
            messages.error(request, str(refusal))
            return redirect("admin:games_user_change", object_id)

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if not obj.is_active:
            for game in obj.games_organised.filter(finished_at=None).order_by("pk"):
                pass_on_if_gone(game)

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        delete_account(obj)

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """The admin would let an address filter on any column, and so spell out a secret."""
        return lookup in [f"{name}__exact" for name in self.list_filter]

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.reset_link_view)
        return [path("<int:pk>/reset-link/", view, name="games_user_reset"), *super().get_urls()]

    @admin.display(description="Lost password")
    def lost_password(self, user: User) -> str:
        if user.is_guest or not user.is_active:
            return "Only an active account that is not a guest’s can have a reset link."
        address = reverse("admin:games_user_reset", args=[user.pk])
        return format_html('<a href="{}">Make a reset link</a>', address)

    def reset_link_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        if not request.user.is_superuser:
            raise PermissionDenied("Only the host can make a reset link.")
        user = get_object_or_404(User, pk=pk, is_guest=False, is_active=True)
        context = {"title": f"A reset link for {user}", "account": user}
        if request.method == "POST":
            context["link"] = on_this_site(request, urlsplit(reset_link(user)).path)
            self.log_change(request, user, "Made a reset link.")
        frame = self.admin_site.each_context(request)
        return render(request, "admin/console/reset_link.html", frame | context)
