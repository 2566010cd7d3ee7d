"""The work to do, then each league's progress; for the operator, the weeks and the queues too."""

from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from bot.models import Update
from bot.runtime import troubles
from games.leagues.admin import progress, work
from games.leagues.admin.reader import is_operator, leagues_of, zone_for
from games.leagues.models import Member, Season
from games.notices.models import Notice
from red7site.admin_site import weeks

MOST_LEAGUES = 12
BACKLOG = 100  # more than the bot works off in a few seconds


class Queue(NamedTuple):
    label: str
    length: int
    url: str
    unhealthy: bool


def context(request: HttpRequest) -> dict[str, Any]:
    in_play = Exists(Season.objects.filter(league=OuterRef("pk"), status=Season.Status.PLAYING))
    peopled = Exists(Member.objects.filter(league=OuterRef("pk"), status=Member.Status.ACTIVE))
    kept = leagues_of(request).filter(archived_at=None)
    leagues = list(kept.order_by(in_play.desc(), peopled.desc(), "-pk")[: MOST_LEAGUES + 1])
    cards = progress.of(leagues[:MOST_LEAGUES])
    shown: dict[str, Any] = {
        "title": _("To do"),
        "sections": work.sections(request),
        "leagues": [(card, zone_for(request, card.league)) for card in cards],
        "more_leagues": len(leagues) > MOST_LEAGUES,
    }
    if is_operator(request):
        shown["plots"] = weeks.plots()
    if request.user.has_perms(["bot.view_update", "notices.view_notice"]):
        queues = _queues()
        unhealthy = any(each.unhealthy for each in queues)
        shown |= {"troubles": troubles.current(), "queues": queues, "unhealthy": unhealthy}
    return shown


def _queues() -> list[Queue]:
    """Notices are held whenever someone has blocked the bot, which is no fault."""
    rows = [
        (_("Updates waiting"), Update, Update.State.WAITING, BACKLOG),
        (_("Updates set aside"), Update, Update.State.FAILED, 0),
        (_("Notices waiting"), Notice, Notice.State.WAITING, BACKLOG),
        (_("Notices held for a chat out of reach"), Notice, Notice.State.HELD, None),
        (_("Notices set aside"), Notice, Notice.State.FAILED, 0),
    ]
    queues = []
    for label, model, state, most in rows:
        length = model._default_manager.filter(state=state).count()
        url = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        too_long = most is not None and length > most
        queues.append(Queue(label, length, f"{url}?state__exact={state}", too_long))
    return queues
