"""The site's routes. Each package keeps its own, under its own namespace."""

from django.contrib import admin
from django.urls import include, path
from django.views.generic import RedirectView

from games.accounts.views import admin_sign_in
from hyboria.health import healthz

handler400 = "hyboria.error_pages.bad_request"
handler404 = "hyboria.error_pages.not_found"
handler500 = "hyboria.error_pages.server_error"

change_password = RedirectView.as_view(pattern_name="account_change_password")

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    # The admin's own forms for a password have no rate limit, so the site's stand in for them.
    path("admin/login/", admin_sign_in),
    path("admin/password_change/", admin.site.admin_view(change_password)),
    path("admin/", admin.site.urls),
    path("accounts/", include("games.accounts.urls")),
    path("", include("hyboria.api.urls")),
    path("", include("hyboria.manual.urls")),
    path("", include("hyboria.lobby.urls")),
    path("", include("hyboria.archive.urls")),
    path("", include("hyboria.teams.urls")),
    path("", include("hyboria.profiles.urls")),
    path("", include("hyboria.export.urls")),
    path("", include("hyboria.live.urls")),
    path("", include("hyboria.chat.urls")),
    path("", include("hyboria.world_urls")),
    path("", include("turns.urls")),
    path("", include("battles.urls")),
    path("", include("orders.urls")),
    path("", include("kingdoms.urls")),
    path("", include("hyboria.letters.urls")),
    path("", include("hyboria.push.urls")),
    path("notices/", include("hyboria.mail.urls")),
    path("", include("games.submissions.urls")),
]
