"""The site's routes. Each room keeps its own, under its own namespace."""

from django.contrib import admin
from django.urls import include, path

from games.accounts.views import admin_sign_in
from hyboria.health import healthz

handler400 = "hyboria.error_pages.bad_request"
handler500 = "hyboria.error_pages.server_error"

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    # The admin signs in through the site's own page, and so shares its rate limits.
    path("admin/login/", admin_sign_in),
    path("admin/", admin.site.urls),
    path("accounts/", include("games.accounts.urls")),
    path("", include("hyboria.api.urls")),
    path("manual/", include("hyboria.manual.urls")),
    path("", include("hyboria.lobby.urls")),
    path("", include("hyboria.archive.urls")),
    path("", include("hyboria.export.urls")),
    path("", include("turns.urls")),
    path("", include("battles.urls")),
    path("", include("orders.urls")),
    path("", include("kingdoms.urls")),
    path("", include("games.urls")),
]
