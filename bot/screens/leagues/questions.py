"""What a verb asks in the chat, and the league's messages that ask for an answer."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from django import forms
from django.utils.translation import gettext as _

from bot.screens.leagues.card import summary
from bot.screens.leagues.organising import back, fixture_label, go, verb_button
from bot.screens.leagues.parts import heading, league_button, more, person
from bot.ui import phrases
from bot.ui.screen import Screen, bold, grid, lines, paragraphs
from games.leagues import queries
from games.leagues.models import Act, Draft, Fixture, League, Member, Participant, Round
from games.leagues.services import acts, rounds
from games.leagues.verbs import Verb
from games.leagues.verbs.drafts import Row, code, find_verb
from games.players.models import Pace, Player

TIE = "="
MOST_CHOICES, MOST_LINES = 12, 14


@dataclass(frozen=True)
class Question:
    text: str
    choices: Sequence[tuple[str, object]]  # a label, and the answer that it gives


def field_question(name: str, field: forms.Field, row: Row) -> Question | None:
    """None for free text, which has to be typed."""
    if isinstance(field, forms.ModelChoiceField):
        assert field.queryset is not None
        choices = [(str(each)[:24], each.pk) for each in field.queryset[:MOST_CHOICES]]
        return Question(_("Who?"), choices)
    if name == "hours":
        hours = [(phrases.duration(timedelta(hours=each)), each) for each in (6, 24, 72)]
        return Question(_("How much?"), hours)
    if name == "points":
        return Question(_("How many?"), [(str(each), each) for each in (1, 2, 3, 6)])
    if isinstance(row, Round) and name == "deadline":
        live = row.season.setup.match.pace == Pace.LIVE
        minutes = (5, 10, 20) if live else (24 * 60, 3 * 24 * 60, 7 * 24 * 60)
        longer = [(phrases.duration(timedelta(minutes=each)), each) for each in minutes]
        now = _("Deadline: %s") % phrases.moment(rounds.deadline_now(row), None)
        return Question(lines(now, _("How much later?")), longer)
    return None


def places_question(left: list[list[Participant]], *, first: bool) -> Question:
    """Sides are named by their first seat."""
    names = [(" & ".join(str(part)[:20] for part in side), side[0].seat) for side in left]
    tie = _("A tie") if first else _("The rest are level")
    return Question(_("Who won?") if first else _("Who came next?"), [*names, (tie, TIE)])


def _about(verb: Verb, row: Row, league: League) -> str:
    if isinstance(row, Member) and row.player:
        subject = person(league, row.player)
    elif isinstance(row, League):
        subject = ""
    else:
        subject = phrases.as_text(fixture_label(row) if isinstance(row, Fixture) else row)
    return lines(heading(league), " · ".join(filter(None, [bold(str(verb.label)), subject])))


def ask(question: Question, verb: Verb, row: Row, league: League, so_far: list[object]) -> Screen:
    where = code(row), verb.slug, *so_far
    buttons = [go(label, "do", *where, answer) for label, answer in question.choices]
    return Screen(
        lines(_about(verb, row, league), question.text), [*grid(buttons, 3), [back(league)]]
    )


def how_to_type(verb: Verb, league: League) -> Screen:
    examples = {
        "announce": _("Send it like this: <code>/league announce The final is on Friday.</code>"),
        "rename": _("Send it like this: <code>/league rename Monday League</code>"),
    }
    text = lines(_about(verb, league, league), str(verb.explains), examples[verb.slug])
    return Screen(text, [[back(league)]])


def _listed(said: list[str]) -> str:
    """The last line says who is told, and a warning must never be cut."""
    kept = [
        line
        for number, line in enumerate(said, 1)
        if number < MOST_LINES or number == len(said) or line.startswith("⚠")
    ]
    listed = (f"• {phrases.as_text(line[:200])}" for line in kept)
    return lines(*listed, more(len(said) - len(kept)))


def preview(kept: Draft, said: list[str], verb: Verb, row: Row, league: League) -> Screen:
    words = kept.values.get("text")
    quote = f"<blockquote>{_as_written(words)}</blockquote>" if words else None
    reason = _("Reason: %s") % phrases.as_text(kept.reason) if kept.reason else None
    text = paragraphs(
        lines(_about(verb, row, league), str(verb.explains)),
        quote or _pairings(row),
        lines(_listed(said[-1:] if words else said), reason),
    )
    return Screen(text, [[go(_("Confirm"), "yes", kept.key), back(league)]])


def _pairings(row: Row) -> str | None:
    if not isinstance(row, Round) or row.status != Round.Status.DRAFT:
        return None
    shown = queries.with_participants(row.fixtures.order_by("pk"))[:MOST_CHOICES]
    listed = (phrases.as_text(fixture_label(each)) for each in shown)
    return lines(*listed, more(row.fixtures.count() - MOST_CHOICES))


def done(said: list[str], league: League, *, still_organiser: bool, to_do: int) -> Screen:
    text = lines(heading(league), f"✓ {phrases.as_text(said[0][:300])}" if said else _("Done."))
    buttons = [go(_("To look at: %d") % to_do, "todo", "-")] if to_do else []
    return Screen(text, [[*buttons, *([back(league)] if still_organiser else [])]])


def _as_written(words: str) -> str:
    return "\n".join(phrases.as_text(row) for row in words.split("\n"))


def of_act(act: Act, reader: Player | None) -> Screen | None:
    """For the acts that are more than a line of history."""
    league = act.league
    if league is None:
        return None
    author = phrases.as_text(acts.author(act) if act.by else _("The operator"))
    if act.verb == "announced":
        return Screen(
            paragraphs(heading(league), f"📣 {_as_written(act.reason)}", f"<i>— {author}</i>")
        )
    if act.verb == "asked":
        asks = _("%s asks you to join this league.") % author
        note = f"<i>{phrases.as_text(act.reason)}</i>" if act.reason else None
        yes, no = (_("Join"), league, "join"), (_("No, thanks"), league, "leave")
        text = paragraphs(lines(heading(league), asks, note), summary(league.setup))
        return Screen(text, [[league_button(*yes), league_button(*no)]])
    row: Row | None = None
    if act.verb in ("applied", "reapplied"):
        row, slugs = league.members.filter(player=act.about).first(), ["approve", "turn-down"]
    elif act.verb == "review" and (season := league.season):
        row, slugs = season.rounds.filter(number=act.said["round"]).first(), ["publish"]
    if row is None:
        return None
    verbs = filter(None, (find_verb(row, slug) for slug in slugs))
    buttons = [verb_button(verb, row) for verb in verbs if verb.fits(row)]
    return Screen(lines(heading(league), phrases.as_text(acts.text(act))), [buttons])
