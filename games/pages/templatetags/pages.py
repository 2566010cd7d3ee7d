from django import template

from games.common import phrases
from games.common.display import Terms
from games.leagues.scoring import points
from games.matches import queries
from games.red7.web import display, wording

register = template.Library()
register.filter("card", display.card)
register.filter("cards", display.cards)
register.filter("colour", wording.colour)
register.filter("departure", queries.departure)
register.filter("numbered", Terms.numbered)
register.filter("meaning", wording.meaning)
register.filter("name", phrases.name)
register.filter("points", points.written)
register.filter("worth", wording.points)
