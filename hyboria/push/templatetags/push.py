from django import template

from hyboria.push.devices import has_device
from hyboria.push.keys import public_key

register = template.Library()
register.simple_tag(public_key, name="push_key")
register.filter(has_device)
