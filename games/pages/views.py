from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404

from games.leagues.models import League, Member
from games.matches import replay
from games.matches.models import Match
from games.pages import leagues, matches, people, players, replays
from games.pages.responses import asked, guarded, page
from games.red7 import Card
from games.red7.cards import parse_cards

RAINBOW: tuple[Card, ...] = parse_cards("R7 O6 Y5 G4 B3 I2 V1")


@guarded
def home(request: HttpRequest) -> HttpResponse:
    size = Count("members", filter=Q(members__status=Member.Status.ACTIVE))
    featured = League.objects.filter(public=True, featured=True)
    listed = featured.annotate(size=size).order_by("-size", "name")
    return page(request, "home", {"leagues": listed, "rainbow": RAINBOW}, public=True)


@guarded
def league(request: HttpRequest, key: str) -> HttpResponse:
    found = get_object_or_404(League, page_key=key)
    chosen = (asked(request, name) for name in ("season", "round", "page"))
    return page(request, "league", leagues.context(found, *chosen), public=found.public)


@guarded
def player(request: HttpRequest, key: str, number: int) -> HttpResponse:
    found = get_object_or_404(League, page_key=key)
    member = get_object_or_404(people.shown_members(found), pk=number)
    context = players.context(found, member, asked(request, "page"))
    return page(request, "player", context, public=found.public)


@guarded
def match(request: HttpRequest, key: str) -> HttpResponse:
    found = get_object_or_404(Match, page_key=key)
    seen = request.GET.get("seen")
    if seen == matches.version(found):
        return HttpResponse(status=204)
    context = matches.context(found)
    if found.begun_at and found.ended_at:
        # Someone who was watching is shown how it ended, not how it began.
        frame = (
            (None, None) if seen else (asked(request, "round") or 1, asked(request, "turn") or 0)
        )
        context |= replays.context(found, *frame)
    elif found.begun_at and (number := asked(request, "round")):
        context |= replays.earlier(found, number, asked(request, "turn"))
    elif found.begun_at:
        context |= matches.in_play(found)
    return page(request, "match", context, public=context["league"] is not None)


@guarded
def record(request: HttpRequest, key: str) -> HttpResponse:
    found = get_object_or_404(Match, page_key=key, begun_at__isnull=False, ended_at__isnull=False)
    return JsonResponse(
        replay.record(found).to_json() | {"id": found.pk},
        json_dumps_params={"indent": 1},
        headers={"Content-Disposition": f'attachment; filename="{found.game}-{found.pk}.json"'},
    )
