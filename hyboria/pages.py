"""What every page is given: the site's markup for forms, and what the host has switched on."""

from django.conf import settings
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest


class FormRenderer(TemplatesSetting):
    form_template_name = "site/form.html"
    field_template_name = "site/field.html"


def site_offers(request: HttpRequest) -> dict[str, dict[str, bool]]:
    return {
        "site_offers": {
            "signup": settings.HYBORIA_SIGNUP,
            "guests": settings.HYBORIA_GUESTS,
            "mail": settings.HYBORIA_MAIL,
        }
    }
