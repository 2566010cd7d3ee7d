"""How an organiser gets into the admin without a password: a link that works once."""

import hashlib
import secrets
from datetime import timedelta

from django.contrib.auth import login
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from games.common.refusal import Refusal
from games.leagues.models import Login
from games.players import operators
from games.players.models import Player

LINK_LASTS = timedelta(minutes=10)


def new_token(player: Player) -> str:
    """Replaces any earlier one."""
    if not (operators.is_listed(player) or player.organises.exists()):
        raise Refusal(_("The admin is for those who organise a league."), "no-league")
    account = Login.objects.filter(player=player).first()
    if account is None:
        user = User.objects.create_user(f"organiser-{secrets.token_hex(6)}", is_staff=True)
        account = Login(player=player, user=user)
    User.objects.filter(pk=account.user.pk).update(first_name=str(player))
    token = secrets.token_hex(24)
    account.link_digest, account.link_expires_at = _digest(token), timezone.now() + LINK_LASTS
    account.save()
    return token


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


@never_cache
def enter(request: HttpRequest, token: str) -> HttpResponse:
    """A GET only shows a button, so that a link preview cannot use the link up."""
    valid = Login.objects.filter(
        link_digest=_digest(token), link_expires_at__gt=timezone.now(), user__is_active=True
    )
    account = valid.first()
    if account and request.method == "POST" and valid.update(link_digest=""):
        login(request, account.user, "django.contrib.auth.backends.ModelBackend")
        return redirect("admin:index")
    context = {"account": account, "title": _("Sign in")}
    return render(request, "accounts/enter.html", context, status=200 if account else 403)


def recognise(request: HttpRequest) -> Player | None:
    """The player behind a session, who for this request has an operator's rights if listed."""
    account = Login.objects.filter(user=request.user.pk or 0).select_related("player").first()
    if account and operators.is_listed(account.player):
        request.user.is_superuser = True
    return account.player if account else None


def shut_out(player: Player) -> None:
    """Ends their sessions and links."""
    User.objects.filter(pk__in=Login.objects.filter(player=player).values("user")).delete()
