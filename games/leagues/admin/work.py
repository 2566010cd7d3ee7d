"""The front page's work to do, with the verbs that fit each piece."""

from dataclasses import dataclass
from itertools import groupby

from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.leagues.admin.reader import leagues_of, zone_for
from games.leagues.admin.verbs import Offer, url_of
from games.leagues.attention import Concern, Topic, concerns
from games.leagues.models import League

MOST_SHOWN, MOST_OF_ONE_TOPIC = 4, 50


@dataclass(frozen=True)
class Item:
    league: League
    text: str
    url: str
    offers: list[Offer]


@dataclass(frozen=True)
class Section:
    topic: Topic
    count: int
    items: list[Item]

    @property
    def rest(self) -> int:
        return self.count - len(self.items)


def sections(request: HttpRequest) -> list[Section]:
    """The topic that the address names is shown at length."""
    found = []
    for topic, group in groupby(concerns(leagues_of(request)), lambda each: each.topic):
        own = list(group)
        most = MOST_OF_ONE_TOPIC if request.GET.get("topic") == topic else MOST_SHOWN
        found.append(Section(topic, len(own), [_item(request, each) for each in own[:most]]))
    return found


def _item(request: HttpRequest, concern: Concern) -> Item:
    offers = [
        Offer(verb.label, url_of(row, "verb", verb.slug) + "?work")
        for verb, row in concern.offers()
    ]
    if concern.topic == Topic.NO_ORGANISER:
        members = reverse("admin:leagues_member_changelist")
        offers.append(Offer(_("Choose a member"), f"{members}?league={concern.league.pk}"))
    with timezone.override(zone_for(request, concern.league)):
        return Item(concern.league, concern.text(), url_of(concern.row), offers)
