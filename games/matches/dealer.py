"""Runs a locked match: stores each step, and does all that follows until someone must choose."""

from random import Random, SystemRandom

from django.utils import timezone

from games import red7
from games.matches import clocks, news
from games.matches.models import Cause, Match, Round, Seat, Status, Step
from games.matches.replay import replay
from games.notices.kinds import Kind
from games.red7.cards import names, points
from games.red7.position import Phase
from games.red7.record import write_deal
from games.red7.seals import seal
from games.red7.steps import END, PASS, Steps, parse_steps

CHANCE: Random = SystemRandom()


class Dealer:
    """Call `play` as often as needed, then `carry_on` once, which saves and tells."""

    def __init__(self, match: Match, current: Round, state: red7.Match) -> None:
        self.match, self.round, self.state = match, current, state
        self._paused = match.paused
        self._moved: Seat | None = None  # in this round, by their own choice

    @classmethod
    def of(cls, match: Match) -> "Dealer":
        played = replay(match)
        return cls(match, played.round, played.state)

    @classmethod
    def begin(cls, match: Match, *, draw_seats: bool = True) -> None:
        seats = CHANCE.sample(match.seating, len(match.seating)) if draw_seats else match.seating
        for number, seat in enumerate(seats):
            seat.number, seat.bank, seat.hand_owed = number, match.timing.bank, True
        match.seating = seats
        deal = red7.Standing((0,) * len(seats)).shuffle(CHANCE)
        first = _store(match, 1, deal)
        dealer = cls(match, first, red7.Match.begin(match.options.rules, deal))
        match.status, match.begun_at, match.wake_at = Status.RUNNING, timezone.now(), None
        dealer.carry_on()

    def view(self, seat: Seat) -> red7.View:
        return red7.view(self.state, seat.number)

    @property
    def giving_up(self) -> red7.Step:
        """The step that closes the mover's turn as it stands."""
        return PASS if self.state.position.phase is Phase.START else END

    def play(self, seat: Seat, steps: Steps, cause: Cause) -> None:
        match, rows = self.match, []
        for step in steps:
            self.state = self.state.apply(step)
            rows.append(
                Step(
                    round=self.round,
                    number=match.step_count,
                    seat=seat,
                    text=str(step),
                    cause=cause,
                )
            )
            match.step_count += 1
        Step.objects.bulk_create(rows)
        seat.lined_up = []
        seat.resigned = seat.number in self.state.standing.resigned
        if match.mover_id and self.state.position.turn != match.mover_seat.number:
            clocks.end_turn(match)
        seat.hand_owed = cause == Cause.PLAYER
        if cause == Cause.PLAYER:
            seat.missed_turns, self._moved = 0, self._moved or seat
        else:
            where = {"round": self.round.number, "until": rows[0].number}
            news.tell_seats([seat], Kind.OUT, **where, step=str(steps[0]), cause=cause)

    def carry_on(self) -> None:
        match = self.match
        while match.status == Status.RUNNING:
            turn = self.state.position.turn
            if turn is None:
                self._end_round()
            elif not self._play_unasked(match.seating[turn]):
                self._ask(match.seating[turn])
                break
        self._tell()
        save(match)

    def _tell(self) -> None:
        """While computers move, only the player who has just moved is answered."""
        match = self.match
        thinking = bool(match.mover_id and match.mover_seat.player.level)
        for seat in sorted(match.seating, key=lambda seat: seat.player_id != match.mover_id):
            if seat.hand_owed and (not thinking or seat == self._moved):
                seat.hand_owed = False
                news.show_hand(seat)
        if not thinking:
            news.show_table(match)

    def _play_unasked(self, seat: Seat) -> bool:
        """Plays the turn if there is no choice to make, or the choice was made beforehand."""
        view = self.view(seat)
        if red7.Draft.of(view).outlook is red7.Outlook.OUT:
            self.play(seat, (self.giving_up,), Cause.FORCED)
            return True
        if seat.lined_up and _keeps_in(view, steps := parse_steps(seat.lined_up)):
            self.play(seat, steps, Cause.PLAYER)
            news.show_hand(seat, fresh=True)
            clocks.top_up(self.match, seat)
            return True
        return False

    def _ask(self, seat: Seat) -> None:
        if self.match.mover_id is None:
            clocks.begin_turn(self.match, seat, paused=self._paused)
        # Even if the turn is not new, its buttons carry a step count that has just changed.
        seat.hand_owed = True

    def _end_round(self) -> None:
        match, state, ended = self.match, self.state, self.round
        ended.winner, ended.rule = state.position.winner, state.position.rule
        ended.scored_cards, ended.points = names(state.round_cards), points(state.round_cards)
        ended.save(update_fields=["winner", "rule", "scored_cards", "points"])
        for seat, score in zip(match.seating, state.standing.scores, strict=True):
            seat.score, seat.lined_up, seat.votes = score, [], []
        if places := state.places:
            for seat, place in zip(match.seating, places, strict=True):
                seat.place = place
            match.status, match.ended_at = Status.FINISHED, timezone.now()
        else:
            deal = state.next_standing.shuffle(CHANCE)
            self.state = state.next_round(deal)
            self.round = _store(match, self.state.round, deal)
        for seat in match.staying:
            seat.hand_owed = True
        self._moved = None
        news.tell_group(match, Kind.RESULT, round=ended.number, last=state.over)
        audience = match.seating if state.over else match.staying
        news.tell_seats(audience, Kind.RESULT, round=ended.number, last=state.over)


def _store(match: Match, number: int, deal: red7.Deal) -> Round:
    return match.rounds.create(number=number, deal=write_deal(deal), seal=seal(deal, match.salt))


def _keeps_in(view: red7.View, steps: Steps) -> bool:
    try:
        return red7.Draft.of(view, steps).outlook is red7.Outlook.SAFE
    except red7.IllegalStep:
        return False


def save(match: Match) -> None:
    match.save()
    for seat in match.seating:
        seat.save()
