"""Django looks for this module. Importing the console's pages registers them."""

from allauth.account.admin import EmailAddress
from django.contrib import admin

from hyboria.console import games, users, world  # noqa: F401

admin.site.unregister(EmailAddress)  # allauth's copy: the address that counts is on the account

admin.site.site_header = "Hyboria: the GM’s console"
admin.site.site_title = "Hyboria"
admin.site.index_title = "Games and their worlds"
