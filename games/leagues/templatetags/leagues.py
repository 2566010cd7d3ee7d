from collections.abc import Sequence

from django import forms, template

from games.leagues import queries
from games.leagues.admin.verbs import was_changed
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


@register.inclusion_tag("leagues/form_rows.html")
def form_rows(form: forms.Form, first: Sequence[str] = ()) -> dict[str, object]:
    """If some fields are named first, the others fold away unless one is wrong or changed."""
    folded = [each for each in form if first and each.name not in first]
    touched = form.is_bound and any(each.errors or was_changed(each) for each in folded)
    shown = [each for each in form if each not in folded]
    return {"form": form, "shown": shown, "folded": folded, "unfolded": touched}
