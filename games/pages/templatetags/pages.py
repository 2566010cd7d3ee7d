from django import template

from games.leagues import points
from games.pages import words

register = template.Library()
register.filter("card", words.card)
register.filter("cards", words.cards)
register.filter("colour", words.colour)
register.filter("meaning", words.meaning)
register.filter("name", words.name)
register.filter("points", points.written)
