"""A league's players, as its pages name them."""

from dataclasses import dataclass

from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.common import phrases
from games.leagues.models import Entry, League, Member, Participant


@dataclass(frozen=True)
class Person:
    name: str
    url: str

    @property
    def link(self) -> SafeString:
        return format_html('<a href="{}">{}</a>', self.url, phrases.name(self.name))


People = dict[int, Person]  # by player


def shown_members(league: League) -> QuerySet[Member]:
    """Someone who was only invited, or has only asked to join, is on no page."""
    entered = Entry.objects.filter(season__league=league).values("player")
    seated = Participant.objects.filter(fixture__round__season__league=league).values("player")
    shown = Q(status=Member.Status.ACTIVE) | Q(player__in=entered) | Q(player__in=seated)
    return league.members.filter(shown).select_related("player").order_by("pk")


def of(league: League) -> People:
    return {
        member.player.pk: Person(
            league.name_of(member.player),
            reverse("pages:player", args=[league.page_key, member.pk]),
        )
        for member in shown_members(league)
        if member.player
    }
