from django.apps import AppConfig


class WebConfig(AppConfig):
    name = "games.words.web"
    label = "words"
