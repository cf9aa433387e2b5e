"""The form renderer, and the context processor that says which features the host has enabled."""

from django.conf import settings
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest


class FormRenderer(TemplatesSetting):
    form_template_name = "site/form.html"
    field_template_name = "site/field.html"


def site_features(request: HttpRequest) -> dict[str, dict[str, bool]]:
    return {
        "site_features": {
            "signup": settings.HYBORIA_SIGNUP,
            "guests": settings.HYBORIA_GUESTS,
            "open_games": settings.HYBORIA_GAMES_EACH > 0,
            "mail": settings.HYBORIA_MAIL,
        }
    }
