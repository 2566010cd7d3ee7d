"""Looking at a match, and what players can do about one besides playing it."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from bot import inbox, repeats
from bot.catalogue import PRESENTERS
from bot.handlers import sitting
from bot.handlers.choosing import choose, here, mine, require_no_words
from bot.handlers.request import ChatRequest
from bot.models import Sitting
from bot.screens import games
from bot.screens import rules as rules_screen
from bot.ui import phrases
from bot.ui.buttons import Action, Button, match_button
from bot.ui.screen import Screen, lines
from games.common import locales
from games.matches import alarms, endings, lobbies, news, play, votes
from games.matches.authority import lock_hosted
from games.matches.locking import lock, playing_seat
from games.matches.models import Match, Proposal, Status
from games.players.services import change


def _my_running(request: ChatRequest, action: Action, **preferred: object) -> Match:
    running = mine(request).filter(status=Status.RUNNING)
    none = _("You are in no running match here. Open a table with /new.")
    return choose(request, action, running.filter(**preferred), running, none=none)


def games_command(request: ChatRequest, page: int | None = None) -> None:
    """Without a page it is a new message, since the tap may have been on a hand."""
    unseen = Sitting.objects.filter(chat=request.chat).values_list("results", flat=True).first()
    screen = games.home(request.player, unseen or [], page or 0)
    (request.reply if page is None else request.show)(screen)


def table_command(request: ChatRequest) -> None:
    if request.group is None:
        sitting.hand_command(request)
        return
    none = _("No table is open here. Open one with /new.")
    table(request, choose(request, Action.TABLE, mine(request), here(request), none=none))


def table(request: ChatRequest, match: Match) -> None:
    if not request.repeats("table", match.pk):
        change(match, followed=True)
        news.show_table(match, fresh=True)


def rules_command(request: ChatRequest) -> None:
    matches = list(mine(request)) or list(here(request))
    kinds = {(match.options, len(match.seating)): match for match in matches}
    typed = "" if request.toast else request.text
    if not typed and (kinds or request.named is not None):
        # Matches played alike need no question.
        unlike = matches if len(kinds) > 1 else matches[-1:]
        rules(request, choose(request, Action.RULES, unlike, none=""))
    else:
        options = lobbies.default_options(request.group)
        request.reply(rules_screen.rules(options.changed(typed) if typed else options))


def rules(request: ChatRequest, match: Match) -> None:
    players = len(match.seating) if match.begun_at else None
    text = rules_screen.rules(match.options, players, match.title).text
    request.reply(Screen(lines(text, rules_screen.deadline() if match.league_name else None)))


def resign_command(request: ChatRequest) -> None:
    resign(request, _my_running(request, Action.RESIGN))


def resign(request: ChatRequest, match: Match) -> None:
    playing_seat(match, request.player)
    text = _("Resign from match %s? You cannot come back, and you place below all who stay.")
    answers = [
        match_button(_("Yes, resign"), Action.RESIGN_NOW, match, "yes"),
        match_button(_("Play on"), Action.RESIGN_NOW, match, "no"),
    ]
    others = PRESENTERS[match.game].on_resigning(len(match.seating))
    request.show(Screen(lines(text % phrases.title(match), others), [answers]))


def resign_now(request: ChatRequest, match: Match, answer: str) -> None:
    if answer == "yes":
        play.resign(match, request.player)
        request.show(Screen(_("You have left match %s.") % phrases.title(match)))
    else:
        playing_seat(match, request.player)
        request.show(Screen(_("You are still in match %s.") % phrases.title(match)))


def cancel_command(request: ChatRequest) -> None:
    require_no_words(request)
    tables = here(request).filter(status=Status.LOBBY)
    meant = {*tables.filter(opener=request.player), *mine(request)}
    # An admin can close anyone's table, so may mean that and not the match that they play in.
    if request.named is None and meant and set(tables) - meant and request.is_admin(request.group):
        meant.update(tables)
    likeliest = sorted(meant, key=lambda match: match.pk)
    none = _("There is no table or match to cancel here.")
    match = choose(request, Action.CANCEL, likeliest, here(request), none=none)
    if match.status == Status.LOBBY and request.named is None and match.opener != request.player:
        request.reply(_cancel_question(request, match))
    else:
        cancel(request, match)


def cancel(request: ChatRequest, match: Match) -> None:
    """A player's word is one vote, admin or not. Whoever would end a match alone is asked."""
    people = [seat.player for seat in match.people]
    if match.status == Status.LOBBY:
        cancel_table(request, match)
    elif match.status == Status.RUNNING and request.player in people and len(people) > 1:
        missing = votes.agree(match, request.player, Proposal.CANCEL)
        if missing and request.is_admin(request.group):
            alone = _cancel_button(_("Cancel it now, as an admin"), lock(match.pk))
            request.reply(Screen(_noted(missing), [[alone]]))
        elif missing:
            request.say(_noted(missing))
    else:
        request.reply(_cancel_question(request, match))


def _require_may_cancel(request: ChatRequest, match: Match) -> None:
    check = lock_hosted if match.status == Status.LOBBY else endings.require_may_cancel
    check(match, request.actor)


def _cancel_question(request: ChatRequest, match: Match) -> Screen:
    _require_may_cancel(request, match)
    said = {"match": match, "players": locales.listed(phrases.names(match))}
    text = _("Cancel match %(match)s, between %(players)s? It ends without a result.") % said
    # Translators: A button: no, do not resign, pause or cancel.
    keep = _("Play on")
    if match.status == Status.LOBBY:
        said["name"], keep = phrases.person(match.opener), _("No")
        text = _("Cancel table %(match)s, which %(name)s opened?") % said
    no = match_button(keep, Action.CANCEL_NOW, match, "no")
    return Screen(text, [[_cancel_button(_("Yes, cancel it"), match), no]])


def _cancel_button(label: str, match: Match) -> Button:
    return match_button(label, Action.CANCEL_NOW, match, "yes", _standing(match))


def _standing(match: Match) -> str:
    """What a button that cancels holds good for."""
    players = [seat.player_id for seat in match.seating]
    proposed = bool(votes.voters(match, Proposal.CANCEL))
    return repeats.digest(str(match.status), match.step_count, players, proposed)


def cancel_table(request: ChatRequest, match: Match) -> None:
    endings.cancel_lobby(match, request.actor)


def cancel_now(request: ChatRequest, match: Match, answer: str, standing: str = "") -> None:
    match = lock(match)
    if answer != "yes":
        _require_may_cancel(request, match)
        request.show(Screen(_("Match %s goes on.") % match))
    elif standing != _standing(match):
        request.show(_cancel_question(request, match))
        request.say(_("The table has changed since then."))
    else:
        cancel_it = endings.cancel_lobby if match.status == Status.LOBBY else endings.cancel
        cancel_it(match, request.actor)
        request.show(Screen(_("Match %s is over.") % match))


def pause_command(request: ChatRequest) -> None:
    pause(request, _my_running(request, Action.PAUSE, runs_from__isnull=False))


def pause(request: ChatRequest, match: Match) -> None:
    if missing := votes.agree(match, request.player, Proposal.PAUSE):
        request.say(_noted(missing))


def _noted(missing: int) -> str:
    text = ngettext(
        "Noted. %d more player must agree.", "Noted. %d more players must agree.", missing
    )
    return text % missing


def agree(request: ChatRequest, match: Match, proposal: str) -> None:
    votes.agree(match, request.player, Proposal(proposal), answering=True)
    request.show(Screen(_("You have agreed to the proposal in match %s.") % phrases.title(match)))


def decline(request: ChatRequest, match: Match, proposal: str) -> None:
    votes.decline(match, request.player, Proposal(proposal))
    request.show(Screen(_("Match %s goes on.") % phrases.title(match)))


def resume_command(request: ChatRequest) -> None:
    resume(request, _my_running(request, Action.RESUME, runs_from__isnull=True))


def resume(request: ChatRequest, match: Match) -> None:
    votes.resume(match, request.player)


def nudge_command(request: ChatRequest) -> None:
    others_turn = mine(request).filter(status=Status.RUNNING).exclude(mover=request.player)
    nudge(request, _my_running(request, Action.NUDGE, pk__in=others_turn))


def nudge(request: ChatRequest, match: Match) -> None:
    alarms.nudge(match, request.player)
    request.say(_("I have nudged them."))


def claim(request: ChatRequest, match: Match, turn_step: str) -> None:
    alarms.claim(match, request.player, turn_step=int(turn_step), unheard=inbox.unheard())
    request.say(_("Claimed."))
