from typing import Any

from django import template

from games.leagues import queries
from games.leagues.admin import attention
from games.leagues.admin.scope import leagues_of
from games.leagues.scoring import points, ratings, standings
from games.leagues.services import acts

register = template.Library()
register.filter("points", points.written)
register.filter("rating", ratings.shown)
register.filter("rating_of", standings.rating_of)
register.filter("state", queries.state)
register.filter("told", acts.text)
register.filter("author", acts.author)
register.filter("item", lambda mapping, key: mapping[key])


@register.inclusion_tag("leagues/attention.html", takes_context=True)
def needs_attention(context: Any) -> dict[str, Any]:
    request = context["request"]
    return {
        "troubles": context.get("troubles"),
        "sections": attention.sections(request),
        "leagues": leagues_of(request).order_by("name")[:12],
    }
