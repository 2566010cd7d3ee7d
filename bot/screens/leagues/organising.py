"""An organiser's menus in the private chat."""

from collections.abc import Sequence

from django.db.models import Count, QuerySet
from django.utils.translation import gettext as _

from bot.screens.leagues.parts import heading, league_button, more, person
from bot.ui import phrases
from bot.ui.buttons import Action, Button, button
from bot.ui.screen import Screen, bold, grid, lines, paragraphs
from games.common import locales
from games.leagues import queries
from games.leagues.models import Fixture, League, Member, Round
from games.leagues.verbs import Verb, of_fixtures, of_keeping, of_members
from games.leagues.verbs.drafts import Row, code, find_verb

MEMBERS_A_PAGE, FIXTURES_A_PAGE, MOST_NAMED = 12, 6, 60
_MARKS = {
    Member.Status.PENDING: "🙋 ",
    Member.Status.ASKED: "✉️ ",
    Member.Status.SUSPENDED: "⛔ ",
    Member.Status.LEFT: "🚪 ",
}


def go(text: object, screen: str, *words: object) -> Button:
    return button(str(text), Action.ORGANISE, screen, *words)


def verb_button(verb: Verb, row: Row, text: str = "") -> Button:
    return go(text or verb.label, "do", code(row), verb.slug, 0)


def back(league: League) -> Button:
    return go(_("‹ Organise"), "menu", code(league))


def menu(league: League, to_do: int) -> Screen:
    season = league.season
    if league.archived_at:
        text = lines(heading(league), _("It is archived."))
        return Screen(text, [[verb_button(of_keeping.REOPEN, league)]])
    buttons = [go(_("Members"), "members", code(league), "-", 0)]
    if league.latest_played:
        # Translators: The matches that a league has scheduled.
        buttons.append(go(_("Fixtures"), "fixtures", code(league), "-", 0, 0))
    buttons += [verb_button(of_keeping.ANNOUNCE, league), league_button(_("Set-up"), league, "set")]
    if season and (current := season.current_round):
        slug = "extend" if current.status == Round.Status.OPEN else "publish"
        buttons += [verb_button(verb, current) for verb in [find_verb(current, slug)] if verb]
    else:
        buttons.append(league_button(_("Start date"), league, "date"))
    buttons += [verb_button(of_keeping.RENAME, league)]
    buttons += [verb_button(v, league) for v in [of_keeping.ARCHIVE] if v.fits(league)]
    first = [[go(_("To look at: %d") % to_do, "todo", code(league))]] if to_do else []
    text = paragraphs(
        lines(heading(league, season), None if to_do else _("Nothing needs your attention.")),
        _(
            "You can type these too, like <code>/league time Ann 24h</code> or "
            "<code>/league withdraw Bob: moved away</code>."
        ),
    )
    return Screen(text, [*first, *grid(buttons, 2)])


def roll(league: League) -> Screen:
    """The members, for anyone."""
    active = league.active_members.select_related("player").order_by("player__folded", "pk")
    names = [person(league, each.player) for each in active[:MOST_NAMED] if each.player]
    listed = lines(", ".join(names), more(active.count() - len(names)))
    return Screen(paragraphs(heading(league), listed or _("It has no members yet.")))


def member_label(member: Member) -> str:
    assert member.player is not None
    name = member.league.name_of(member.player, phrases.NAME_WIDTH)
    return _MARKS.get(Member.Status(member.status), "") + name


def members(league: League, listed: QuerySet[Member], verb: Verb | None, page: int) -> Screen:
    """With a verb, a tap on a member goes straight to it."""
    counts = league.members.values_list("status").annotate(Count("pk")).order_by("status")
    statuses = [(Member.Status(status), count) for status, count in counts]
    summary = [
        _MARKS.get(each, "") + locales.labelled(each.label, count) for each, count in statuses
    ]
    shown = list(listed[page * MEMBERS_A_PAGE :][: MEMBERS_A_PAGE + 1])
    buttons = [
        verb_button(verb, each, member_label(each))
        if verb
        else go(member_label(each), "row", code(each))
        for each in shown[:MEMBERS_A_PAGE]
    ]
    where = "members", code(league), verb.slug if verb else "-"
    turn = _pages(where, page, goes_on=len(shown) > MEMBERS_A_PAGE)
    ask = lines(bold(str(verb.label)) if verb else None, _("Choose a member."))
    text = paragraphs(heading(league), lines(*summary), ask if shown else _("There is nobody."))
    return Screen(text, [*grid(buttons, 2), turn, [back(league)]])


def _pages(where: Sequence[object], page: int, *, goes_on: bool) -> list[Button]:
    screen, *words = where
    turns = [("‹", page - 1)] * bool(page) + [("›", page + 1)] * goes_on
    return [go(arrow, str(screen), *words, to) for arrow, to in turns]


def member(shown: Member) -> Screen:
    league, player = shown.league, shown.player
    assert player is not None
    username = phrases.as_text(f"@{player.username}") if player.username else ""
    text = lines(
        heading(league),
        f"{bold(person(league, player))} {username}".strip(),
        locales.capitalised(shown.get_status_display()),
    )
    verbs = [verb for verb in of_members.VERBS if verb.fits(shown) and verb.has_choices(shown)]
    buttons = [verb_button(verb, shown) for verb in verbs]
    if player.entries.filter(season=league.latest_played).exists():
        buttons.insert(0, go(_("Fixtures"), "fixtures", code(shown), "-", 0, 0))
    return Screen(text, [*grid(buttons, 2), [back(league)]])


def fixture_label(each: Fixture) -> str:
    width = 24 // max(len(each.participants.all()), 2)
    sides = (" & ".join(each.league.name_of(p.player, width) for p in side) for side in each.sides)
    mark = "✓" if each.outcome else "⏸" if each.match and each.match.paused else ""
    return " ".join(filter(None, [mark, str(each.match or ""), " – ".join(sides)]))


def fixtures(
    of: League | Member, listed: QuerySet[Fixture], slug: str, note: int, page: int
) -> Screen:
    league = of if isinstance(of, League) else of.league
    shown = list(queries.with_participants(listed)[page * FIXTURES_A_PAGE :][: FIXTURES_A_PAGE + 1])
    buttons = [
        go(fixture_label(each), "row", code(each))
        if slug == "-"
        else go(fixture_label(each), "do", code(each), slug, note)
        for each in shown[:FIXTURES_A_PAGE]
    ]
    turn = _pages(("fixtures", code(of), slug, note), page, goes_on=len(shown) > FIXTURES_A_PAGE)
    ask = _("Which fixture?") if shown else _("There is no such fixture now.")
    return Screen(lines(heading(league), ask), [*grid(buttons, 1), turn, [back(league)]])


def fixture(shown: Fixture) -> Screen:
    state = phrases.as_text(queries.state(shown, phrases.NAME_WIDTH))
    text = lines(heading(shown.league), bold(phrases.as_text(fixture_label(shown))), state)
    buttons = [verb_button(verb, shown) for verb in of_fixtures.VERBS if verb.fits(shown)]
    return Screen(text, [*grid(buttons, 2), [back(shown.league)]])
