"""A concern: what it says, and the verbs that fit it."""

from dataclasses import dataclass

from django.db.models import TextChoices
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.leagues.models import Fixture, League, Member
from games.leagues.verbs import Verb
from games.leagues.verbs.drafts import Row, find_verb
from games.players.models import Player


class Topic(TextChoices):
    """The most pressing comes first. The values are stored."""

    STUCK = "stuck", gettext_lazy("Leagues that are stuck")
    NO_ORGANISER = "no-organiser", gettext_lazy("No organiser left")
    TO_PUBLISH = "to-publish", gettext_lazy("Pairings to publish")
    TO_CLOSE = "to-close", gettext_lazy("Rounds ready to close")
    SIGN_UP = "sign-up", gettext_lazy("Sign-ups to approve")
    UNREACHABLE = "unreachable", gettext_lazy("Unreachable players")
    NO_MOVE = "no-move", gettext_lazy("No first move")
    TIME_OUTS = "time-outs", gettext_lazy("Repeated time-outs")
    UNDEALT = "undealt", gettext_lazy("Fixtures that will be dealt too late")
    LATE = "late", gettext_lazy("Likely to miss the deadline")


_VERBS = {
    Topic.TO_PUBLISH: ("publish",),
    Topic.TO_CLOSE: ("close",),
    Topic.SIGN_UP: ("approve", "turn-down"),
    Topic.UNREACHABLE: ("substitute", "withdraw"),
    Topic.NO_MOVE: ("substitute", "time", "withdraw"),
    Topic.TIME_OUTS: ("substitute", "time", "withdraw"),
    Topic.UNDEALT: ("extend",),
}


@dataclass(frozen=True)
class Concern:
    topic: Topic
    league: League
    row: Row
    player: Player | None = None  # who can put it right themselves, and is reminded first
    count: int = 0  # of time-outs, or of fixtures

    @property
    def key(self) -> tuple[str, int]:
        return self.topic.value, self.row.pk

    def text(self, name_width: int | None = None) -> str:
        """A sentence, which does not name the league."""
        row, count = self.row, self.count
        who = row.player if isinstance(row, Member) else self.player
        said = {"name": self.league.name_of(who, name_width) if who else "", "count": count}
        match self.topic:
            case Topic.STUCK:
                return _("A fault stops it, and its deadline waits. Tell the bot's operator.")
            case Topic.NO_ORGANISER:
                return _("It has no organiser whom the bot can reach.")
            case Topic.TO_PUBLISH:
                return _("Pairings wait to be published: %s.") % row
            case Topic.TO_CLOSE:
                return _("Every fixture is decided: %s.") % row
            case Topic.SIGN_UP:
                return _("%(name)s asks to join.") % said
            case Topic.UNREACHABLE:
                return _("%(name)s has blocked the bot, and gets no cards.") % said
            case Topic.NO_MOVE if not count:
                return _("%(name)s has made no move this season.") % said
            case Topic.NO_MOVE:
                text = ngettext(
                    "%(name)s has made no move this season, and has timed out %(count)d time.",
                    "%(name)s has made no move this season, and has timed out %(count)d times.",
                    count,
                )
            case Topic.TIME_OUTS:
                text = ngettext(
                    "%(name)s has timed out %(count)d time since their last move.",
                    "%(name)s has timed out %(count)d times since their last move.",
                    count,
                )
            case Topic.UNDEALT:
                text = ngettext(
                    "%(count)d fixture is not dealt yet, with too little time left for a match.",
                    "%(count)d fixtures are not dealt yet, with too little time left for a match.",
                    count,
                )
            case Topic.LATE:
                assert isinstance(row, Fixture)
                said["fixture"] = " – ".join(
                    " & ".join(self.league.name_of(part.player, name_width) for part in side)
                    for side in row.sides
                )
                if row.match and row.match.paused:
                    return _("%(fixture)s is paused, and likely to miss the deadline.") % said
                text = _("%(fixture)s is likely to miss the deadline. %(name)s is the slowest.")
        return text % said

    def offers(self) -> list[tuple[Verb, Row]]:
        """Each verb with the row to perform it on."""
        row, wanted = self.row, list[tuple[str, Row]]()
        if isinstance(row, Fixture):
            wanted = [("resume", row), ("extend", row.round)]
        elif not isinstance(row, League):
            wanted = [(slug, row) for slug in _VERBS[self.topic]]
        found = ((find_verb(on, slug), on) for slug, on in wanted)
        return [(verb, on) for verb, on in found if verb and verb.fits(on) and verb.has_choices(on)]
