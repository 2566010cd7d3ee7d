"""What must be true once the run is over."""

from collections import Counter, defaultdict
from itertools import combinations
from typing import NamedTuple

from games.core.game import Cause
from games.matches.clock import apart
from games.red7 import Draft, IllegalStep, Match, Outlook, Record, view
from games.red7.steps import parse_steps
from tests.faults.groups import League, finale, results
from tests.faults.mishaps import LONG_OUTAGE

# In seconds: between a step and its clock's stop, and between a round's opening and its first deal.
TO_STOP, TO_DEAL = 1, 5


class Step(NamedTuple):
    """With the match as it stood, and the times of the step before it and of itself."""

    number: int
    round: int
    before: Match
    text: str
    cause: str
    began: float
    at: float

    @property
    def seat(self):
        return self.before.position.turn

    @property
    def view(self):
        return view(self.before, self.seat)


class Verdict:
    def __init__(self, stored, players, downtime):
        self._stored, self._players = stored, {player.chat.id: player for player in players}
        self._downtime = list(apart(sorted(downtime), 0))
        self._matches = {written["id"]: written for written in stored["matches"]}
        self._places, self.counts, self.complaints = {}, Counter(), []

    def judge(self, groups):
        self.complaints += self._stored["set aside"]
        played, seasons = defaultdict(list), defaultdict(list)
        for written in self._matches.values():
            played[written["league"] or written["chat"]].append(written)
            self._try(self._check_match, written)
        for season in self._stored["seasons"]:
            seasons[season["league"]].append(season)
        for group in groups:
            if isinstance(group, League):
                self._try(self._check_season, group, seasons[group.name], played[group.name])
                self._try(self._check_told, group, played[group.name])
            else:
                self._try(self._check_told, group, played[group.chat.id])
        if not self.counts["turns through a long outage"]:
            self.complaints.append("no clock was put to the test")

    def _try(self, check, *arguments):
        """A long run should give all its complaints, not only the first."""
        try:
            check(*arguments)
        except AssertionError as complaint:
            self.complaints.append(str(complaint))

    def _check_told(self, group, played):
        assert len(played) == group.matches, f"{len(played)} matches in {group.chat.id}"
        # A group hears of each round of its own match. A player keeps only the match's result.
        if not isinstance(group, League):
            told = results(group.chat, ("🏁", "🏆"))
            assert len(told) == len(played[0]["rounds"]), f"{group.chat.id} was told {told}"
        for player in group.players:
            own = [f"#{each['id']}" for each in played if player.chat.id in each["people"]]
            told = [heading.split(" · ")[1].split()[0] for heading in results(player.chat)]
            assert sorted(told) == sorted(own), f"{player.chat.id} was told of {told}"

    def _check_match(self, written):
        match, (steps, end) = written["id"], _replay(written)
        self._places[match] = dict(zip(written["people"], end.places or (), strict=False))
        assert end.over, f"#{match} is not over"
        for seat, person in enumerate(written["people"]):
            own = [step for step in steps if step.seat == seat]
            self._try(self._check_moves, match, own, self._players[person])
            self._try(self._check_clock, match, own, written["charged"][seat])

    def _check_moves(self, match, steps, player):
        """Each move is there once, in its place. Each other step was lined up, or forced."""
        moves, plans, expected, cause = dict(player.moves[match]), player.plans[match], [], None
        for step in steps:
            where = f"#{match}, step {step.number}"
            if not expected:
                due = [p for p in plans if p.round == step.round and p.after < step.number]
                if step.before.position.phase.name != "START":
                    due = []  # after a card was drawn
                plans = [plan for plan in plans if plan not in due]
                expected, cause = self._turn(where, step, moves, due)
            assert (step.text, step.cause) == (expected.pop(0), cause), f"{where} differs"
        assert not moves, f"#{match}: lost {moves}"

    def _turn(self, where, step, moves, plans):
        safe = [(plan, turn) for plan in plans for turn in plan.turns if _safe(step.view, turn)]
        if step.cause == Cause.LINED_UP:
            assert safe, f"{where}: no such turn was lined up"
            self.counts["lined up and played"] += 1
            return list(safe[0][1]), Cause.LINED_UP
        assert not any(plan.acknowledged for plan, _ in safe), f"{where}: a lined-up turn was lost"
        self.counts["lined up and no longer safe"] += sum(plan.acknowledged for plan in plans)
        if step.number in moves:
            return list(moves.pop(step.number)), Cause.PLAYER
        assert Draft.of(step.view).outlook is Outlook.OUT, f"{where}: nobody made it"
        return [step.text], Cause.FORCED

    def _check_clock(self, match, steps, charged):
        spells = [(step.began, step.at) for step in steps]
        lasted = sum(end - start for start, end in spells)
        down = [self._down(*spell) for spell in spells]
        assert charged <= lasted - sum(down) + TO_STOP, (
            f"#{match}: charged {charged:.1f} s for turns of {lasted:.1f} s, "
            f"of which the bot was down for {sum(down):.1f} s"
        )
        self.counts["turns through downtime"] += sum(map(bool, down))
        self.counts["turns through a long outage"] += sum(each >= LONG_OUTAGE for each in down)
        self.counts["seconds charged"] += round(charged)
        self.counts["seconds of downtime spared"] += round(sum(down))

    def _down(self, start, end):
        """Whoever moved before an outage was over, in the app, was not kept from it."""
        return sum(
            till - max(since, start) for since, till in self._downtime if start < till <= end
        )

    def _check_season(self, league, seasons, played):
        assert len(seasons) == 1, f"{league.name} has {len(seasons)} seasons"
        (season,) = seasons
        name, fixtures = league.name, [f for each in season["rounds"] for f in each["fixtures"]]
        assert season["ended"], f"{name} has not ended"
        dealt = Counter(fixture["match"] for fixture in fixtures)
        assert dealt == Counter(each["id"] for each in played), f"{name} has dealt {dealt}"
        for fixture in fixtures:
            result = fixture["outcome"], dict(fixture["places"])
            assert result == ("played", self._places[fixture["match"]]), f"{name}: {fixture}"
        if league.format.meet_once:
            pairs = combinations(sorted(player.chat.id for player in league.players), 2)
            assert sorted(tuple(sorted(each["people"])) for each in played) == list(pairs), name
        for each in season["rounds"]:
            self._try(self._check_deadline, name, each)
        self._check_standings(league, season, [self._places[f["match"]] for f in fixtures])
        self.counts["seasons"] += 1
        self.counts["fixtures"] += len(fixtures)

    def _check_deadline(self, name, played):
        matches = [self._matches[fixture["match"]] for fixture in played["fixtures"]]
        opened = min(each["begun"] for each in matches)
        # A round that is played out may close before it has heard of the latest restart.
        down = self._down(opened, max(each["steps"][-1][1] for each in matches) - LONG_OUTAGE)
        moved = played["due"] - opened
        assert moved >= down - TO_DEAL, f"{name}: {moved:.0f} s more for {down:.0f} s of downtime"

    def _check_standings(self, league, season, places):
        cup, champions = "knockout" in league.format.options, set(season["champions"])
        most = max(points for *_, points, _rank in season["standings"])
        for person, played, wins, points, rank in season["standings"]:
            own = [each for each in places if person in each]
            won = sum(each[person] < max(each.values()) for each in own)
            tied = sum(set(each.values()) == {1} for each in own)
            earned = 0 if cup else 6 * won + 3 * tied
            stored, due = (played, wins, points), (len(own), won, earned)
            assert stored == due, f"{league.name}: {person} stands at {stored}, not {due}"
            told = league.summary(player := self._players[person])
            assert told == (f"{rank}", f"{played}", f"{won}", None if cup else f"{earned}"), told
            assert (person in champions) == (rank == 1), f"{league.name}: {champions} won"
            assert rank > 1 or (places[-1].get(person) == 1 if cup else points == most), league.name
            for chat in league.chats:
                assert (player.user.first_name in finale(chat)) == (rank == 1), finale(chat)


def _replay(written):
    record, match, steps, began = Record.from_json(written), None, [], written["begun"]
    for round_number, played in enumerate(record.rounds, 1):
        match = match.next_round(played.deal) if match else Match.begin(record.rules, played.deal)
        for step in played.steps:
            cause, at = written["steps"][len(steps)]
            steps.append(Step(len(steps), round_number, match, str(step), cause, began, at))
            match, began = match.apply(step), at
    return steps, match


def _safe(seen, turn):
    try:
        draft = Draft.of(seen, parse_steps(turn))
    except IllegalStep:
        return False
    return draft.ready and draft.outlook is Outlook.SAFE
