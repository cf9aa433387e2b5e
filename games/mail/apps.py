from django.apps import AppConfig


class MailConfig(AppConfig):
    name = "games.mail"
