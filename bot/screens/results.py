"""The end of a round or a match, and going out."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from bot.buttons import Action, Button, links, match_button
from bot.screens import board, hand, words
from bot.screens.illustrated import around_the_board, fitted, picture
from bot.screens.screen import Screen, bold, lines, paragraphs
from games.matches.models import Cause, Match, Status
from games.matches.queries import Table
from games.red7 import Step, Verb
from games.red7.cards import ALL_CARDS, points
from games.red7.steps import END

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉", 4: "4."}


def result(table: Table, *, last: bool) -> Screen:
    match, view = table.match, table.view
    title = str(match) if view.seat is None else words.title(match)
    last_turns = board.recent(table, table.turns[-2:])
    why = board.why_button(table, table.until - 1)
    if view.seat is None:
        why = Button(why.text, url=links.why(match, view.round, table.until - 1))
    if not last:
        heading = f"🏁 {bold(_round_winner(table))} · {title}"
        text = paragraphs(lines(heading, last_turns), _scored(table), _totals(table))
        return Screen(text, [[why]], picture(table, ended=True), fitted(text))
    names = board.seat_names(table)
    if view.rules.advanced:
        final, standing = lines(_round_winner(table) + ".", _scored(table)), places(match, names)
    else:
        final, standing = board.rule_and_lead(view, names), ""
    heading = f"🏆 {bold(_match_winners(table))} · {title}"
    text = paragraphs(
        lines(heading, last_turns), final, lines(_why_over(table), standing), board.salt(match)
    )
    rows = [
        [match_button(_("Rematch"), Action.REMATCH, match)],
        [why, match_button(_("Review my play"), Action.REVIEW, match)],
    ]
    return Screen(text, rows, picture(table, ended=True), fitted(text))


def _winner(table: Table) -> int:
    return next(seat for seat in range(len(table.view.palettes)) if seat not in table.view.out)


def _round_winner(table: Table) -> str:
    winner = _winner(table)
    said = {"name": words.names(table.match)[winner], "round": table.view.round}
    if winner == table.view.seat:
        return _("You win round %(round)d") % said
    return _("%(name)s wins round %(round)d") % said


def _match_winners(table: Table) -> str:
    names = words.names(table.match)
    winners = [index for index, seat in enumerate(table.match.seating) if seat.place == 1]
    if winners == [table.view.seat]:
        return _("You win the match")
    text = ngettext("%s wins the match", "%s share the match", len(winners))
    return text % words.listed([names[seat] for seat in winners])


def _scored(table: Table) -> str:
    cards = table.view.counting(_winner(table))
    scored = ngettext(
        "Scored: %(cards)s = %(n)d point", "Scored: %(cards)s = %(n)d points", points(cards)
    )
    return lines(
        _("Rule: %s") % words.rule(table.view.rule),
        scored % {"cards": words.cards(cards), "n": points(cards)}
        if cards
        else _("No card counted, so nothing is scored."),
    )


def _totals(table: Table) -> str:
    view, names = table.view, board.seat_names(table)
    scores, rows = view.standing.scores, []
    for seat in sorted(range(len(names)), key=lambda seat: -scores[seat]):
        row = f"{names[seat]}: {bold(str(scores[seat]))}"
        if seat in view.standing.resigned:
            row += " · " + _("resigned")
        elif view.target:
            row += " · " + _("%(more)d more to reach %(target)d") % {
                "more": view.target - scores[seat],
                "target": view.target,
            }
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


def places(match: Match, names: list[str]) -> str:
    placed = sorted(zip(match.seating, names, strict=True), key=lambda pair: pair[0].place or 4)
    most = max(seat.score for seat in match.staying)
    rows = []
    for seat, name in placed:
        row = f"{_MEDALS[seat.place or 4]} {name}: {bold(str(seat.score))}"
        rows.append(f"{row} · " + _("resigned") if seat.resigned else row)
    if match.status == Status.DECIDED and placed[0][0].score < most:
        rows.append(
            _("An organiser's ruling, or using over twice anyone's time, outweighs a score.")
        )
    return lines(*rows)


def out(before: Table, step: Step, cause: Cause) -> Screen:
    """Why a step was made for a player, with the table as it stood just before."""
    view = before.view
    if step.verb is Verb.RESIGN:
        timed = cause == Cause.CLOCK
        why = _("Your time ran out twice running.") if timed else _("An organiser took you out.")
        return Screen(lines(hand.heading(before, _("You are out of the match")), why))
    state = _("You are out of this round")
    if cause == Cause.CLOCK and step == END and view.leader == view.seat:
        state, why = _("Your time ran out"), _("Your turn ended as it stood, with you leading.")
    elif cause == Cause.CLOCK:
        why = _("Your time ran out. If it does on your next turn too, you leave the match.")
    elif not view.hand:
        why = _("You had no cards left to play, so I passed for you.")
    else:
        why = _("No play or discard could put you in the lead, so I ended your turn for you.")
    above = lines(hand.heading(before, state), board.recent(before, hand.news(before)))
    rows = [[board.why_button(before, before.until)]]
    return around_the_board(before, above, hand.held(view), why, rows=rows)
