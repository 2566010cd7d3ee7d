from django.apps import AppConfig


class WebConfig(AppConfig):
    name = "games.red7.web"
    label = "red7"
