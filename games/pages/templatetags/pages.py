from django import template

from games.leagues import points
from games.matches import queries
from games.pages import phrases, red7
from games.pages.display import Terms
from games.wording import red7 as wording

register = template.Library()
register.filter("card", red7.card)
register.filter("cards", red7.cards)
register.filter("colour", wording.colour)
register.filter("departure", queries.departure)
register.filter("numbered", Terms.numbered)
register.filter("meaning", wording.meaning)
register.filter("name", phrases.name)
register.filter("points", points.written)
