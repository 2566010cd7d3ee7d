"""From a private chat's notices of turns and results to the one call that answers them all."""

from copy import copy
from datetime import UTC, datetime

from django.db import transaction
from django.utils import timezone, translation

from bot.catalogue import PRESENTERS
from bot.delivery import panels
from bot.delivery.outgoing import Outgoing
from bot.delivery.sitting import asides, rows
from bot.delivery.sitting.choice import Call, Choice, Did, News, Waiting, Wish, choose
from bot.models import Sitting
from bot.screens import company, onward
from bot.ui.composing import Composing
from bot.ui.screen import Screen
from games.matches import gathering, queries
from games.matches.models import Match, Status
from games.notices.models import Kind, Notice
from games.players.models import Pace, Player


class Unshowable(Exception):
    """A fault in drawing one match, which must not keep the player from the others."""

    def __init__(self, match: int) -> None:
        self.match = match


def takes(notice: Notice) -> bool:
    """Whether the live message tells of it. Being put out of a match has a message of its own."""
    if notice.address < 0 or "edit" in notice.data:
        return False
    knocked_out = notice.kind == Kind.OUT and not notice.data["step"].startswith("resign")
    return knocked_out or notice.kind in (Kind.HAND, Kind.RESULT, Kind.ASIDE)


def write(
    notices: list[Notice], was: Sitting, turns: list[Waiting], matches: dict[int, Match]
) -> Outgoing | None:
    """`matches` holds those that the notices and the sitting name. Raises Unshowable."""
    seats = (seat for match in matches.values() for seat in match.seating)
    player = next((seat.player for seat in seats if seat.player_id == was.player_id), None)
    player = player or was.player
    of_play = [notice for notice in notices if notice.kind != Kind.ASIDE]
    news = _news(of_play, was, player, matches)
    asides.take_in(was, notices, news.wish)
    was.here = _here(was, player, matches)
    if player.in_app:
        was.results = list(dict.fromkeys([*was.results, *news.ended]))
        rows.record([was])
        return None
    _note_return(of_play, was, turns, news)
    choice = Choice(copy(was), Call.NONE, rings=False)
    if of_play:
        choice = choose(was, player, _playing_now_first(turns, was.here), news, timezone.now())
    after, call, rings = choice
    plain = any(notice.data.get("plain") for notice in notices)
    aside = call in (Call.NONE, Call.BUTTONS) and asides.redraw(after, notices, news.running)
    if aside and not plain:
        choice = choice._replace(call=(call := Call.EDIT))
    results = asides.for_results(after, notices)
    if _moved(news):
        after.reminder = None
    if after.match is None:
        after.message_id = None
    if call is Call.NONE:
        with transaction.atomic():
            outdated = _outdated(was, news, replaced=after.match is None)
            Notice.objects.bulk_create([*outdated, *results])
            rows.record([after])
        return None
    assert after.match is not None
    if after.match not in matches:
        matches |= queries.with_seats([after.match])
    try:
        with translation.override(player.speaks):
            screen = _screen(choice, news, player, matches)
    except Exception as error:
        raise Unshowable(after.match) from error
    photo = bool(player.pictures and screen.picture and not plain) if of_play else was.photo
    # A message cannot change between photo and text. In mid-turn it had better stay where it is.
    posts = call is Call.POST or (photo != was.photo and (plain or not after.composing))
    if posts:
        after.photo, after.posted_at = photo, timezone.now()
    if rings:
        after.rang_at = after.posted_at
    return Outgoing(
        notices[-1],
        screen,
        edit=None if posts else was.message_id,
        photo=after.photo,
        only_buttons=call is Call.BUTTONS,
        language=player.speaks,
        silent=not rings,
        sitting=after,
        outdates=[*_outdated(was, news, replaced=posts), *results],
        reader=player,
    )


def _note_return(notices: list[Notice], was: Sitting, turns: list[Waiting], news: News) -> None:
    """What they had before them in the app is not news, and is owed no sound."""
    for notice in notices:
        if (returned := notice.data.get("returned")) is None:
            continue
        last_act = datetime.fromtimestamp(returned, UTC)
        seen = [turn for turn in turns if turn.began and turn.began <= last_act]
        was.told = was.told | {str(turn.match): turn.step for turn in seen}
        news.touched |= {turn.match for turn in seen}
        asides.drop(was, was.talk.get(str(notice.subject), []))


def _here(was: Sitting, player: Player, matches: dict[int, Match]) -> list[int]:
    """Each coming and going has its notice, so the matches that were not read are as they were."""
    seats = (seat for match in matches.values() for seat in gathering.here(match))
    others = [match for match in was.here if match not in matches]
    return [*others, *(seat.match_id for seat in seats if seat.player == player)]


def _playing_now_first(turns: list[Waiting], here: list[int]) -> list[Waiting]:
    """After the live matches, whose clocks are short."""
    ordered = sorted(turns, key=lambda turn: (not turn.live, turn.match not in here))
    return [turn._replace(live=turn.live or turn.match in here) for turn in ordered]


def _moved(news: News) -> bool:
    return news.wish is not None and news.wish.did is Did.MOVED


def _outdated(was: Sitting, news: News, *, replaced: bool) -> list[Notice]:
    """Unsaved notices that see to the messages which the live one leaves behind."""
    chat, old, left = was.chat, was.message_id, []
    if replaced and old and not was.result:
        left.append(panels.removal(chat, was.match, old, was.posted_at, photo=was.photo))
    elif replaced and old and (any(was.line) or was.came_from):
        # Drawn again, the result loses the buttons that led on.
        where = {"edit": old, "photo": was.photo}
        left.append(Notice(address=chat, kind=Kind.RESULT, subject=was.match, data=where))
    if was.reminder and _moved(news):
        left.append(panels.deletion(chat, was.reminder))
    tapped = news.wish and news.wish.did is not Did.RETURNED
    if tapped and was.tapped and was.tapped not in (old, was.last_result):
        left.append(panels.deletion(chat, was.tapped))
    return left


def _news(notices: list[Notice], was: Sitting, player: Player, matches: dict[int, Match]) -> News:
    news = News()
    for match in matches.values():
        seat = match.seat_of(player)
        if seat and not seat.resigned and match.status == Status.RUNNING:
            news.running.add(match.pk)
            if match.pace == Pace.LIVE or match.practice or seat.here_until:
                news.holding.add(match.pk)
    for notice in notices:
        subject, data = matches.get(notice.subject or 0), notice.data
        if wish := _wish(notice, was):
            news.wish = wish
            news.touched.add(notice.subject)
        if subject is None or not subject.seat_of(player):
            continue  # A substitute may have taken the seat since.
        news.changed.append(subject.pk)
        if data.get("last"):
            news.ended.append(subject.pk)
        if data.get("dealt"):
            news.holding.add(subject.pk)
        if not subject.step_count and subject.pk in news.running and subject.pk != was.match:
            news.dealt.add(subject.pk)
    news.all_over = bool(news.ended) and not queries.running(player).filter(practice=False).exists()
    return news


def _wish(notice: Notice, was: Sitting) -> Wish | None:
    data = notice.data
    if "returned" in data:
        return Wish(Did.RETURNED, notice.subject)
    if data.get("moved"):
        return Wish(Did.MOVED, notice.subject)
    if data.get("skipped"):
        return Wish(Did.SKIPPED, notice.subject)
    # A stale tap on the live message is a second tap, and the first has its answer.
    elsewhere = data.get("stale") and was.tapped not in (was.message_id, was.last_result)
    if data.get("asked") or elsewhere:
        return Wish(Did.ASKED, notice.subject, data.get("composing"))
    return None


def _screen(choice: Choice, news: News, player: Player, matches: dict[int, Match]) -> Screen:
    after = choice.after
    match, came_from = matches[after.match or 0], matches.get(after.came_from or 0)
    table, presenter = queries.table(match, player), PRESENTERS[match.game]
    if after.composing and after.composing["step_count"] == match.step_count and not after.result:
        if not asides.on_page(after):
            return presenter.hand(table, Composing(**after.composing))
        unseen = asides.for_live_message(after, match, player)
        screen, shown = company.page(presenter.hand(table, None), match, player, unseen)
        if news.wish:
            asides.drop(after, [remark.pk for remark in shown])
        return screen
    after.composing = None
    screen = presenter.result(table, last=True) if after.result else presenter.hand(table, None)
    if came_from and _moved(news):
        screen = onward.after_move(screen, queries.table(came_from, player))
    line, back = onward.Line(*after.line), None
    if came_from and came_from.pk in news.running:
        back = onward.way_back(came_from, player)
    unseen = asides.for_live_message(after, match, player)
    if after.result:
        shown = company.latest_that_fit(screen, match, player, unseen)
        screen = onward.from_result(company.on_result(screen, match, player, shown), line, back)
        if news.wish and news.wish.did is Did.ASKED:
            asides.drop(after, [remark.pk for remark in shown])
    else:
        screen = onward.from_hand(screen, match, player, line, back)
        screen, shown = company.on_hand(screen, match, player, unseen)
    if choice.call is not Call.BUTTONS:
        asides.note_shown(after, shown)
    return screen
