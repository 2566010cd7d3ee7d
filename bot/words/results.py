"""The end of a deal or a match, and a turn given up."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from bot.ui import results, status
from bot.ui.buttons import Action, Button, links, match_button
from bot.ui.illustrated import fitted
from bot.ui.screen import Screen, bold, lines, paragraphs
from bot.ui.winners_card import written
from bot.words import board, details, tiles, winners_card
from bot.words.board import Table
from bot.words.story import TELLER
from games.common import locales
from games.words import TURNS
from games.words.contract import trick_winners
from games.words.web import wording


def result(table: Table, *, last: bool) -> Screen:
    match, view = table.match, table.view
    if len(view.plays) < TURNS:
        told = [lines(board.recent(table, table.turns[-1:]), _("No opponent is left."))]
    else:
        told = [_outcome(table), _turns(table)]
    if not last:
        heading = f"🏁 {bold(locales.capitalised(board.stage(view)))} · {results.title(table)}"
        text = paragraphs(lines(heading, told[0]), *told[1:], _totals(table))
        return Screen(text, [], board.picture(table), fitted(text))
    if table.seat is None:
        more = Button(_("Details"), url=links.why(match, view.round, table.until))
        unseen = ""
    else:
        more = match_button(_("Details"), Action.WHY, match, view.round, table.until)
        unseen = TELLER.last_news(table)
    if len(view.plays) < TURNS and unseen:
        told = [_("No opponent is left.")]
    text = paragraphs(lines(results.heading(table), unseen, told[0]), *told[1:], _places(table))
    tally = results.running_score(match, in_group=table.seat is None)
    names = status.seat_names(table)
    text, score = lines(text, status.replay(match)), results.tallied(tally, names)
    # How the last deal ended is news too, and the card tells only of the best one.
    news, scores = lines(unseen, told[0]), results.final_scores(match, names)
    league = results.in_league(table)
    caption = fitted(
        lines(results.heading(table), news, scores, league or score, status.replay(match))
    )
    text = paragraphs(text, written(match, names), score, league)
    picture = winners_card.picture(table, tally)
    return Screen(text, results.afterwards(match, more), picture, caption)


def _outcome(table: Table) -> str:
    view, contract, won = table.view, table.view.contract, table.view.tricks[0]
    assert contract is not None
    assert view.result is not None
    said = {
        "contract": bold(wording.contract(contract, tiles.symbol)),
        "name": status.seat_names(table)[contract.declarer],
        "won": won,
        "lost": view.tricks[1],
    }
    text = (
        _("%(contract)s (%(name)s) is made. Tricks: %(won)d to %(lost)d.")
        if won >= contract.bid.tricks
        else _("%(contract)s (%(name)s) fails. Tricks: %(won)d to %(lost)d.")
    )
    points = view.result.points
    scored = ngettext("%d point", "%d points", points) % points
    if points and view.multiplier > 1:
        scored += f" ({points // view.multiplier} × {view.multiplier})"
    return lines(
        text % said, locales.labelled(board.side(table, view.result.winners), bold(scored))
    )


def _turns(table: Table) -> str:
    """A star for each trick: a turn can beat both the one before and the one after."""
    view, names = table.view, status.seat_names(table)
    winners = trick_winners([play.score.total for play in view.plays])
    return lines(
        *(
            locales.labelled(names[play.seat], play.word.letters if play.word else "–")
            + f" {play.score.total} {'★' * winners.count(index)}".rstrip()
            for index, play in enumerate(view.plays)
        )
    )


def _totals(table: Table) -> str:
    view = table.view
    teams = sorted(view.teams, key=lambda team: -board.points(view, team))
    return lines(*(_total(table, team) for team in teams))


def _total(table: Table, team: tuple[int, ...]) -> str:
    row = locales.labelled(board.side(table, team), bold(str(board.points(table.view, team))))
    if not table.view.resigned.issuperset(team):
        return row
    departures = status.departures(table)
    return f"{row} · {', '.join(dict.fromkeys(departures[seat] for seat in team))}"


def _places(table: Table) -> str:
    """Partners share a line, unless a resignation or a ruling has parted them."""
    seating, teams = table.match.seating, table.view.teams
    by_place = sorted(teams, key=lambda team: seating[team[0]].place or 0)
    places = [{seating[seat].place for seat in team} for team in by_place]
    if places != [{1}, {3}] or table.view.resigned:
        return results.places(table.match, status.seat_names(table))
    return lines(
        *(
            f"{results.medal(place, board.points(table.view, team))} {_total(table, team)}"
            for place, team in enumerate(by_place, 1)
        )
    )


def explain(table: Table) -> Screen:
    text = details.seals(table)
    back = match_button(_("‹ Back"), Action.RESULT, table.match)
    return Screen(text, [[back]], board.picture(table), fitted(text))
