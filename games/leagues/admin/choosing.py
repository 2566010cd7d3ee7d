"""Choosing people by search, in a form that needs no script."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.db.models import QuerySet

from games.players import search
from games.players.models import Player

MOST_OFFERED = 30


class PeopleSearch(forms.Widget):
    """A search box over ticks. Whoever is ticked stays on the page through the next search."""

    template_name = "leagues/people_search.html"
    use_fieldset = True

    def __init__(self, people: QuerySet[Player], *, several: bool, key: str, by_id: bool) -> None:
        super().__init__()
        self.people, self.several, self.key, self.by_id = people, several, key, by_id
        self.asked = ""

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> Any:
        self.asked = data.get("q", "")[:100]
        widget = forms.SelectMultiple() if self.several else forms.Select()
        return widget.value_from_datadict(data, files, name)

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        given = map(str, value if isinstance(value, list) else [value])
        among = {f"{self.key}__in": [each for each in given if each.isdecimal() and len(each) < 19]}
        people = self.people.order_by("folded", "pk")
        chosen = list(people.filter(**among))
        for term in search.terms(self.asked):
            people = people.filter(search.named(term, by_id=self.by_id))
        found = list(people.exclude(**among)[: MOST_OFFERED + 1])
        return {
            "name": name,
            "type": "checkbox" if self.several else "radio",
            "asked": self.asked,
            "by_id": self.by_id,
            "people": [
                (getattr(each, self.key), each, each in chosen)
                for each in (*chosen, *found[:MOST_OFFERED])
            ],
            "none": not found,
            "more": len(found) > MOST_OFFERED,
        }
