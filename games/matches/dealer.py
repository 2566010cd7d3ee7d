"""Runs a locked match: stores each step, and does all that follows until someone must choose."""

from collections.abc import Sequence
from copy import copy
from random import Random, SystemRandom

from django.db.models import Model
from django.utils import timezone
from django.utils.translation import gettext as _

from games.catalogue import GAMES
from games.common.refusal import Refusal
from games.core.errors import GameError
from games.core.game import CHOSEN, AnyState, Cause, Result
from games.core.reading import Json
from games.core.records import seal
from games.matches import moments, news, timekeeping, votes
from games.matches.endings import call_off
from games.matches.models import Match, Proposal, Round, Seat, Status, Step, new_key
from games.matches.replay import Replay, remember, replay
from games.notices.models import Kind

CHANCE: Random = SystemRandom()


class Dealer:
    """Call `play` as often as needed, then `carry_on` once, which saves and tells."""

    def __init__(self, match: Match, played: Replay) -> None:
        self.match, self.round, self.state = match, copy(played.round), played.state
        self._played: Replay | None = played  # none once its round is over
        self._read = {row: _columns(row) for row in (match, *match.seating)}
        self._before = played.state
        self._paused = match.paused
        self._moved: Seat | None = None  # by their own choice, just now
        self._dealt = False

    @classmethod
    def of(cls, match: Match) -> "Dealer":
        return cls(match, replay(match))

    @classmethod
    def begin(cls, match: Match, *, draw_seats: bool = True) -> None:
        seats = CHANCE.sample(match.seating, len(match.seating)) if draw_seats else match.seating
        match.seating = seats
        game, rules = match.options.game, match.options.rules
        deal = game.shuffle(rules, len(seats), CHANCE)
        dealer = cls(match, Replay(_store(match, 1, deal), game.begin(rules, deal), (), 0))
        for number, seat in enumerate(seats):
            seat.number, seat.bank, seat.hand_owed = number, match.timing.bank, True
        match.status, match.begun_at, match.wake_at = Status.RUNNING, timezone.now(), None
        match.version = new_key()
        dealer.carry_on()

    def play(self, seat: Seat, steps: Sequence[str], cause: Cause) -> None:
        """The gate for every turn, whoever chose it: it must be that seat's own, and whole."""
        state = self.state
        if state.turn != seat.number:
            raise not_a_turn()
        try:
            state.check_turn(steps)
            for step in steps:
                if state.turn != seat.number:
                    raise not_a_turn()
                state = state.then(step)
        except GameError:
            raise not_a_turn() from None
        self._take(seat, steps, cause, state)

    def resign(self, seat: Seat, cause: Cause) -> None:
        step = f"resign {seat.number}"
        self._take(seat, [step], cause, self.state.then(step))

    def _take(self, seat: Seat, steps: Sequence[str], cause: Cause, after: AnyState) -> None:
        match, self.state = self.match, after
        rows = Step.objects.bulk_create(
            Step(round=self.round, number=number, seat=seat, text=step, cause=cause)
            for number, step in enumerate(steps, match.step_count)
        )
        match.step_count, match.version = match.step_count + len(rows), new_key()
        if self._played:
            causes = (*self._played.causes, *[cause] * len(rows))
            self._played = Replay(self._played.round, after, causes, match.step_count)
        seat.lined_up = []
        seat.resigned = seat.number in self.state.resigned
        if match.mover_id and self._turn_is_over(seat):
            timekeeping.end_turn(match)
        seat.hand_owed = True
        if cause is Cause.PLAYER:
            seat.seen, self._moved = rows[0].number, seat
        if cause in CHOSEN:
            seat.missed_turns = 0
        elif seat.resigned:
            news.tell_seats([seat], Kind.OUT, step=steps[0], cause=cause)
        for other in match.staying:
            other.hand_owed |= self.state.changed_hands or other.number in self.state.watching

    def _turn_is_over(self, played: Seat) -> bool:
        # Someone else can resign during a turn, and one player can have two turns running.
        mover = self.match.mover_seat
        return self.state.turn != mover.number or (played == mover and not self.state.mid_turn)

    def carry_on(self) -> None:
        match = self.match
        # A resignation can leave only those who have agreed to something.
        agreed = votes.unanimous(match)
        while match.status == Status.RUNNING:
            turn = self.state.turn
            if turn is None:
                assert self.state.result is not None
                self._end_round(self.state.result)
            elif Proposal.CANCEL in agreed:
                call_off(match, Status.CANCELLED)
                return
            elif not self._play_unasked(match.seating[turn]):
                self._ask(match.seating[turn])
                break
        if not self._dealt and self.state is not self._before:
            moments.note(match, self._before, self.state)
        self._tell()
        self._save()
        if Proposal.PAUSE in agreed and match.status == Status.RUNNING:
            votes.carry_pause(match)

    def _save(self) -> None:
        for row, read in self._read.items():
            if changed := [name for name, now in _columns(row).items() if now != read[name]]:
                row.save(update_fields=changed)
        if self._played:
            remember(self.match, self._played)

    def _tell(self) -> None:
        """While computers move, only the player who has just moved is answered."""
        match = self.match
        thinking = bool(match.mover_id and match.mover_seat.player.level)
        owed = [s for s in match.seating if s.hand_owed and (not thinking or s == self._moved)]
        for seat in owed:
            seat.hand_owed = False
        owed.sort(key=lambda seat: seat.player_id != match.mover_id)
        own = {"moved": True, "dealt": self._dealt}
        hands = {seat: own if seat == self._moved else {} for seat in owed}
        news.show_turn(match, hands, table=not thinking)
        if thinking:
            news.thinking_wanted.set()

    def _play_unasked(self, seat: Seat) -> bool:
        """Plays the turn if there is no choice to make, or the choice was made beforehand."""
        if self.state.hopeless:
            self.play(seat, [self.state.giving_up], Cause.FORCED)
            return True
        # Once they have been asked, the choice stays theirs, whatever happens to the table.
        if self.match.mover_id == seat.player_id:
            return False
        if planned := next(filter(self.state.still_good, seat.lined_up), None):
            self.play(seat, planned, Cause.LINED_UP)
            timekeeping.top_up(self.match, seat)
            return True
        # It earns no time, or a player who has gone away would be waited for all the longer.
        if seat.player.plays_only_turn and (only := self.state.only_turn):
            self.play(seat, only, Cause.ONLY_TURN)
            return True
        return False

    def _ask(self, seat: Seat) -> None:
        if self.match.mover_id is None:
            timekeeping.begin_turn(self.match, seat, paused=self._paused)
        # Even if the turn is not new, its buttons carry a step count that has just changed.
        seat.hand_owed = True

    def _end_round(self, result: Result) -> None:
        match, state, ended = self.match, self.state, self.round
        ended.record(result)
        self._played = None
        for seat, score in zip(match.seating, state.scores, strict=True):
            seat.score, seat.lined_up, seat.votes = score, [], []
        if places := state.places:
            for seat, place in zip(match.seating, places, strict=True):
                seat.place = place
            match.status, match.ended_at = Status.FINISHED, timezone.now()
        else:
            deal = state.shuffle(CHANCE)
            self.state = state.next_round(deal)
            self.round = _store(match, self.state.round, deal)
        for seat in match.staying:
            seat.hand_owed = True
        self._dealt = True
        news.tell_group(match, Kind.RESULT, round=ended.number, last=bool(places))
        if places:
            news.tell_seats(match.seating, Kind.RESULT, round=ended.number, last=True)


def _columns(row: Model) -> dict[str, object]:
    return {field.attname: copy(getattr(row, field.attname)) for field in row._meta.fields}


def not_a_turn() -> Refusal:
    return Refusal(_("That is not a turn that you can make now."), "bad-turn")


def _store(match: Match, number: int, deal: Json) -> Round:
    sealed = seal(GAMES[match.game], deal, match.salt)
    return match.rounds.create(number=number, deal=deal, seal=sealed)
