"""Short messages about things that happen around a match."""

from typing import Any

from django.utils.translation import gettext as _

from bot.ui import league_result, phrases, results, status
from bot.ui.buttons import Action, links, match_button
from bot.ui.screen import Screen, lines, paragraphs
from games.matches import votes
from games.matches.models import Match, Proposal, Status
from games.notices.models import Kind
from games.players.models import Player


def event(kind: Kind, match: Match, reader: Player | None, data: dict[str, Any]) -> Screen | None:
    """None if the event no longer matters."""
    if "turn" in data and (match.status != Status.RUNNING or match.turn_step != data["turn"]):
        return None
    said = {"match": phrases.title(match) if reader else str(match), "bot": links.username}
    if "by" in data:
        said["name"] = phrases.names(match)[data["by"]]
    my_hand = [[match_button(_("Show my hand"), Action.HAND, match)]]
    match kind:
        case Kind.CALLED_OFF if match.status == Status.DECIDED:
            text = _("Match %(match)s has been decided before its end.") % said
            names = phrases.names(match)
            tally = results.tallied(results.running_score(match, in_group=reader is None), names)
            return Screen(
                paragraphs(
                    lines(
                        text,
                        results.places(match, names),
                        league_result.told(match, reader) or tally,
                    ),
                    status.salt(match),
                )
            )
        case Kind.CALLED_OFF:
            text = _called_off(match)
            if "ended_by" in data:
                said["name"] = phrases.person(Player.objects.get(pk=data["ended_by"]))
                text = _("Match %(match)s has been cancelled by %(name)s.")
            return Screen(lines(text % said, status.salt(match) if match.begun_at else None))
        case Kind.PROPOSAL:
            return _proposal(match, Proposal(data["proposal"]), said)
        case Kind.DECLINED:
            return Screen(_("%(name)s would rather play on in match %(match)s.") % said)
        case Kind.PAUSED:
            text = _("⏸ Match %(match)s is paused. Any of you can start the clock again.") % said
            return Screen(text, [[match_button(_("Resume"), Action.RESUME, match)]])
        case Kind.RESUMED:
            return Screen(_("▶ %(name)s has started the clock again in match %(match)s.") % said)
        case Kind.NUDGE:
            text = _("👋 %(name)s is waiting for your turn in match %(match)s.") % said
            return Screen(lines(text, status.time_left(match, reader)), my_hand)
        case Kind.OVERDUE if match.overdue and reader == match.mover_seat.player:
            text = _("⏰ Your time has run out in match %(match)s. Play before someone claims it.")
            return Screen(text % said, my_hand)
        case Kind.OVERDUE if match.overdue:
            text = _("⏰ %(name)s has run out of time in match %(match)s. You can wait, or claim.")
            said["name"] = phrases.mover(match)
            return Screen(text % said, [[status.claim_button(match)]])
        case Kind.REMATCH if match.status == Status.LOBBY and not match.seat_of(reader):
            said["name"] = phrases.as_text(match.opener)
            text = _("%(name)s wants a rematch, at table %(match)s.") % said
            return Screen(text, [[match_button(_("Join"), Action.JOIN, match)]])
        case Kind.TURNED_DOWN:
            said["name"] = phrases.person(
                Player.objects.filter(pk=data["player"]).first() or Player()
            )
            if data["closed"]:
                return Screen(_("%(name)s has declined, so table %(match)s is closed.") % said)
            return Screen(_("%(name)s has declined. Table %(match)s goes on without them.") % said)
        case Kind.PLAYER_LOST:
            seats = [seat.player_id for seat in match.seating]
            said["name"] = phrases.names(match)[seats.index(data["player"])]
            return Screen(_player_lost(data["reach"]) % said)
        case Kind.LEFT_GROUP:
            text = _("You have left %(group)s. You can finish your matches here, or /resign.")
            return Screen(text % {"group": phrases.as_text(match.group)})
        case Kind.GROUP_LOST:
            text = _("I can't post in %(group)s just now. Your matches go on here: /games")
            return Screen(text % {"group": phrases.as_text(match.group)})
    return None


def _called_off(match: Match) -> str:
    if match.status == Status.EXPIRED:
        return _("Table %(match)s waited too long to begin, and has closed.")
    if match.status == Status.ABANDONED:
        return _("Match %(match)s was abandoned, and has ended without a result.")
    return _("Match %(match)s has been cancelled.")


def _proposal(match: Match, proposal: Proposal, said: dict[str, str]) -> Screen | None:
    if match.status != Status.RUNNING or not votes.voters(match, proposal):
        return None
    text = {
        Proposal.CANCEL: _("🗳 %(name)s proposes to cancel match %(match)s, with no result."),
        Proposal.PAUSE: _("🗳 %(name)s proposes to pause match %(match)s."),
    }[proposal]
    answers = [
        match_button(_("Agree"), Action.AGREE, match, proposal),
        match_button(_("Play on"), Action.DECLINE, match, proposal),
    ]
    return Screen(text % said, [answers])


def _player_lost(reach: str) -> str:
    if reach == Player.Reach.DELETED:
        return _("%(name)s has deleted their account, and so has left their matches.")
    return _("I can't message %(name)s. Their hand will come once they unblock @%(bot)s.")


def by_operator(what: str, player: Player | None) -> str | None:
    """`what` is a verb of the history, or the kind of a notice that came without one."""
    texts = {
        "banned": _("The operator of this bot has banned you from it."),
        "ban-lifted": _("The operator of this bot has lifted your ban. You can play again."),
        "merged": _("Your earlier account's matches and leagues are now this one's: /games"),
        "renamed": _("The operator of this bot has set your name here to %(name)s."),
        "unrenamed": _("Your name here follows Telegram again."),
    }
    return texts[what] % {"name": phrases.as_text(player)} if what in texts else None


def moved(match: Match) -> Screen:
    """What is left of a message that a newer one has replaced."""
    return Screen("↓ " + _("Match %s goes on below.") % match)
