"""The end of a round, as a group hears of it, and of a match."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from bot.red7 import board, details, hearts, story, winners_card
from bot.red7.board import Table
from bot.red7.story import TELLER
from bot.ui import phrases, results, status
from bot.ui.buttons import Action, Button, links, match_button
from bot.ui.illustrated import fitted
from bot.ui.screen import Screen, bold, lines, paragraphs
from bot.ui.winners_card import written
from games.common import locales
from games.matches import queries
from games.red7.cards import ALL_CARDS, points


def result(table: Table, *, last: bool) -> Screen:
    match, view = table.match, table.view
    last_turns = board.recent(table, table.latest(2))
    if view.seat is None:
        unseen = last_turns
        why = Button(_("Why?"), url=links.why(match, view.round, table.until - 1))
    else:
        unseen = TELLER.last_news(table)
        last_turns = unseen or last_turns
        why = match_button(_("Why?"), Action.WHY, match, view.round, table.until - 1)
    if not last:
        heading = f"🏁 {bold(_round_winner(table))} · {results.title(table)}"
        text = paragraphs(lines(heading, last_turns), _scored(table), _totals(table))
        return Screen(text, [[why]], board.picture(table, view, ended=True), fitted(text))
    names = status.seat_names(table)
    if view.rules.advanced:
        final = lines(_round_winner(table) + ".", _scored(table))
        standing = results.places(match, names)
    else:
        final, standing = board.rule_and_lead(view, names), ""
    text = paragraphs(
        lines(results.heading(table), last_turns), final, lines(_why_over(table), standing)
    )
    tally = results.running_score(match, in_group=view.seat is None)
    text, score = lines(text, status.replay(match)), results.tallied(tally, names)
    scores = results.final_scores(match, names) if view.rules.advanced else None
    league = results.in_league(table)
    caption = fitted(
        lines(results.heading(table), unseen, scores, league or score, status.replay(match))
    )
    text = paragraphs(text, written(match, names), score, league)
    picture = winners_card.picture(table, tally)
    return Screen(text, results.afterwards(match, why), picture, caption)


def _round_winner(table: Table) -> str:
    winner = story.winner(table.view)
    said = {"name": phrases.names(table.match)[winner], "round": table.view.round}
    if winner == table.view.seat:
        return _("You win round %(round)d") % said
    return _("%(name)s wins round %(round)d") % said


def _scored(table: Table) -> str:
    cards = table.view.counting(story.winner(table.view))
    scored = ngettext(
        "Scored: %(cards)s = %(n)d point", "Scored: %(cards)s = %(n)d points", points(cards)
    )
    return lines(
        _("Rule: %s") % hearts.rule(table.view.rule),
        scored % {"cards": hearts.cards(cards), "n": points(cards)}
        if cards
        else _("No card counted, so nothing is scored."),
    )


def _totals(table: Table) -> str:
    view, names = table.view, status.seat_names(table)
    scores, rows = view.standing.scores, []
    for seat in sorted(range(len(names)), key=lambda seat: -scores[seat]):
        row = locales.labelled(names[seat], bold(str(scores[seat])))
        if seat in view.standing.resigned:
            row += " · " + queries.departure(table.match.seating[seat])
        elif view.target:
            said = {"more": view.target - scores[seat], "target": view.target}
            # Translators: Both are points.
            row += " · " + _("%(more)d more to reach %(target)d") % said
        rows.append(row)
    if view.standing.cards_short:
        rows.append(_("Too few cards were left to deal, so all 49 return."))
    elif not view.target:
        rows.append(_("Cards left to play with: %d.") % len(ALL_CARDS - view.standing.scored))
    return lines(*rows)


def _why_over(table: Table) -> str | None:
    view = table.view
    if len(view.standing.remaining) == 1:
        return _("Nobody else is left in the match.")
    if view.target and max(view.standing.scores) >= view.target:
        return _("The target of %d is reached.") % view.target
    return _("Too few cards are left to deal another round.") if view.rules.advanced else None


def explain(table: Table) -> Screen:
    rows = [[match_button(_("‹ Back"), Action.RESULT, table.match)]]
    return details.before_exit(table, -1, rows, status.sealed(table))
