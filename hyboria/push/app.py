"""What a browser needs to install the site: the manifest, the service worker, the offline page."""

from hashlib import sha256

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

ICONS = {
    "icon-192.png": ("192x192", "any"),
    "icon-512.png": ("512x512", "any"),
    "icon-maskable.png": ("512x512", "maskable"),
}


@require_safe
@cache_control(max_age=3600)
def manifest(request: HttpRequest) -> HttpResponse:
    described = {
        "id": "/",
        "name": "Hyboria",
        "short_name": "Hyboria",
        "description": "A game of imperial conquest",
        "lang": "en-GB",
        "start_url": reverse("lobby:home"),
        "scope": "/",
        "display": "standalone",
        "background_color": "#f5eedd",
        "theme_color": "#8f2a1b",
        "icons": [
            {"src": static(f"img/{name}"), "type": "image/png", "sizes": size, "purpose": purpose}
            for name, (size, purpose) in ICONS.items()
        ],
        "shortcuts": [
            {"name": "My games", "url": reverse("lobby:my_games")},
            {"name": "Notices", "url": reverse("mail:notices")},
        ],
    }
    return JsonResponse(described, content_type="application/manifest+json")


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """At the root, since it serves only what lies below it. It changes with the offline page."""
    edition = sha256(render_to_string("push/offline.html").encode()).hexdigest()[:12]
    script = render_to_string("push/service-worker.js", {"edition": edition})
    return HttpResponse(script, content_type="text/javascript; charset=utf-8")


@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    """Drawn without the request, since the browser keeps it for whoever comes next."""
    return HttpResponse(render_to_string("push/offline.html"))
