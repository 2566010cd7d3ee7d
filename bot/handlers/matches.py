"""Looking at a match, and what players can do about one besides playing it."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from bot import inbox
from bot.catalogue import PRESENTERS
from bot.handlers.choosing import choose, here, mine, require_no_words
from bot.handlers.visit import Visit
from bot.screens import games
from bot.screens import rules as rules_screen
from bot.ui import phrases
from bot.ui.buttons import Action, match_button
from bot.ui.screen import Screen, lines
from games.matches import alarms, endings, lobbies, news, play, queries, votes
from games.matches.locking import playing_seat
from games.matches.models import Match, Proposal, Status
from games.notices.kinds import Kind
from games.players.services import change


def _my_running(visit: Visit, action: Action, **preferred: object) -> Match:
    running = mine(visit).filter(status=Status.RUNNING)
    none = _("You are in no running match here. Open a table with /new.")
    return choose(visit, action, running.filter(**preferred), running, none=none)


def games_command(visit: Visit) -> None:
    visit.reply(games.games(visit.player))


def hand_command(visit: Visit) -> None:
    waiting, running = queries.waiting_for(visit.player), queries.running(visit.player)
    none = _("You are in no match just now. Open a table with /new.")
    hand(visit, choose(visit, Action.HAND, waiting, running, mine(visit), none=none))


def hand(visit: Visit, match: Match) -> None:
    if visit.repeats("hand", match.pk, match.step_count):
        return
    seat = match.seat_of(visit.player)
    if seat and match.status == Status.LOBBY and match.group is None:
        news.tell_seats([seat], Kind.TABLE, fresh=True)
    else:
        news.show_hand(playing_seat(match, visit.player), fresh=True)


def table_command(visit: Visit) -> None:
    if visit.group is None:
        hand_command(visit)
        return
    none = _("No table is open here. Open one with /new.")
    table(visit, choose(visit, Action.TABLE, mine(visit), here(visit), none=none))


def table(visit: Visit, match: Match) -> None:
    if not visit.repeats("table", match.pk):
        change(match, followed=True)
        news.show_table(match, fresh=True)


def rules_command(visit: Visit) -> None:
    matches = list(mine(visit)) or list(here(visit))
    kinds = {(match.options, len(match.seating)): match for match in matches}
    if visit.text and not visit.toast:
        visit.reply(rules_screen.rules(lobbies.default_options(visit.group).changed(visit.text)))
    elif kinds or visit.named is not None:
        # Matches played alike need no question.
        rules(
            visit, choose(visit, Action.RULES, matches if len(kinds) > 1 else matches[-1:], none="")
        )
    else:
        visit.reply(rules_screen.rules(lobbies.default_options(visit.group)))


def rules(visit: Visit, match: Match) -> None:
    players = len(match.seating) if match.begun_at else None
    text = rules_screen.rules(match.options, players, match.title).text
    visit.reply(Screen(lines(text, rules_screen.deadline() if match.league_name else None)))


def resign_command(visit: Visit) -> None:
    resign(visit, _my_running(visit, Action.RESIGN))


def resign(visit: Visit, match: Match) -> None:
    playing_seat(match, visit.player)
    text = _("Resign from match %s? You cannot come back, and you place below all who stay.")
    answers = [
        match_button(_("Yes, resign"), Action.RESIGN_NOW, match, "yes"),
        match_button(_("Play on"), Action.RESIGN_NOW, match, "no"),
    ]
    others = PRESENTERS[match.game].on_resigning(len(match.seating))
    visit.show(Screen(lines(text % phrases.title(match), others), [answers]))


def resign_now(visit: Visit, match: Match, answer: str) -> None:
    if answer == "yes":
        play.resign(match, visit.player)
        visit.show(Screen(_("You have left match %s.") % phrases.title(match)))
    else:
        playing_seat(match, visit.player)
        visit.show(Screen(_("You are still in match %s.") % phrases.title(match)))


def cancel_command(visit: Visit) -> None:
    require_no_words(visit)
    tables = here(visit).filter(status=Status.LOBBY)
    meant = {*tables.filter(opener=visit.player), *mine(visit)}
    # An admin can close anyone's table, so may mean that and not the match that they play in.
    if visit.named is None and meant and set(tables) - meant and visit.is_admin(visit.group):
        meant.update(tables)
    likeliest = sorted(meant, key=lambda match: match.pk)
    none = _("There is no table or match to cancel here.")
    cancel(visit, choose(visit, Action.CANCEL, likeliest, here(visit), none=none))


def cancel(visit: Visit, match: Match) -> None:
    """A player's word is one vote, admin or not. An admin is asked before ending it alone."""
    seat = match.seat_of(visit.player)
    if match.status == Status.LOBBY:
        cancel_table(visit, match)
    elif match.status == Status.RUNNING and seat and not seat.resigned:
        missing = votes.agree(match, visit.player, Proposal.CANCEL)
        if missing and visit.is_admin(visit.group):
            alone = match_button(_("Cancel it now, as an admin"), Action.CANCEL_NOW, match, "yes")
            visit.reply(Screen(_noted(missing), [[alone]]))
        elif missing:
            visit.say(_noted(missing))
    else:
        endings.require_may_cancel(match, visit.actor)
        text = _("Cancel match %(match)s, between %(players)s? It ends without a result.")
        said = {"match": match, "players": phrases.listed(phrases.names(match))}
        answers = [
            match_button(_("Yes, cancel it"), Action.CANCEL_NOW, match, "yes"),
            match_button(_("Play on"), Action.CANCEL_NOW, match, "no"),
        ]
        visit.reply(Screen(text % said, [answers]))


def cancel_table(visit: Visit, match: Match) -> None:
    endings.cancel_lobby(match, visit.actor)


def cancel_now(visit: Visit, match: Match, answer: str) -> None:
    if answer == "yes":
        endings.cancel(match, visit.actor)
        visit.show(Screen(_("Match %s is over.") % match))
    else:
        endings.require_may_cancel(match, visit.actor)
        visit.show(Screen(_("Match %s goes on.") % match))


def pause_command(visit: Visit) -> None:
    pause(visit, _my_running(visit, Action.PAUSE, runs_from__isnull=False))


def pause(visit: Visit, match: Match) -> None:
    if missing := votes.agree(match, visit.player, Proposal.PAUSE):
        visit.say(_noted(missing))


def _noted(missing: int) -> str:
    text = ngettext(
        "Noted. %d more player must agree.", "Noted. %d more players must agree.", missing
    )
    return text % missing


def agree(visit: Visit, match: Match, proposal: str) -> None:
    votes.agree(match, visit.player, Proposal(proposal), answering=True)
    visit.show(Screen(_("You have agreed to the proposal in match %s.") % phrases.title(match)))


def decline(visit: Visit, match: Match, proposal: str) -> None:
    votes.decline(match, visit.player, Proposal(proposal))
    visit.show(Screen(_("Match %s goes on.") % phrases.title(match)))


def resume_command(visit: Visit) -> None:
    resume(visit, _my_running(visit, Action.RESUME, runs_from__isnull=True))


def resume(visit: Visit, match: Match) -> None:
    votes.resume(match, visit.player)


def nudge_command(visit: Visit) -> None:
    others_turn = mine(visit).filter(status=Status.RUNNING).exclude(mover=visit.player)
    nudge(visit, _my_running(visit, Action.NUDGE, pk__in=others_turn))


def nudge(visit: Visit, match: Match) -> None:
    alarms.nudge(match, visit.player)
    visit.say(_("I have nudged them."))


def claim(visit: Visit, match: Match, turn_step: str) -> None:
    alarms.claim(match, visit.player, turn_step=int(turn_step), unheard=inbox.unheard())
    visit.say(_("Claimed."))
