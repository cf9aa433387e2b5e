"""The pages that each world has. Hyboria's are the same addresses without `worlds/KEY/`."""

from django.urls import URLPattern, URLResolver, include, path, register_converter

from hyboria.archive import hall_views
from hyboria.lobby import sandboxes
from hyboria.lobby.urls import world_pages as lobby_pages
from hyboria.manual.urls import pages as manual_pages
from kingdoms.views import gallery, land
from kingdoms.worlds import WorldConverter

register_converter(WorldConverter, "world")

app_name = "worlds"

pages: list[URLPattern | URLResolver] = [
    *lobby_pages,
    path("kingdoms/", gallery.gallery),
    path("kingdoms/<str:code>/", gallery.exhibit),
    path("land/<slug:digest>.svg", land.of_world),
    path("sandbox/", sandboxes.world_sandbox),
    path("manual/", include(manual_pages)),
    path("hall-of-fame/", hall_views.hall_of_fame, name="hall"),
    path("hall-of-fame/<slug:code>/", hall_views.roll),
]

urlpatterns = [path("worlds/<world:world>/", include(pages))]
