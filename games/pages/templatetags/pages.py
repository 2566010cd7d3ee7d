from django import template

from games import wording
from games.leagues import points
from games.pages import words

register = template.Library()
register.filter("card", words.card)
register.filter("cards", words.cards)
register.filter("colour", wording.colour)
register.filter("meaning", wording.meaning)
register.filter("name", words.name)
register.filter("points", points.written)
