"""Every match service that changes something refuses someone who may not, whoever calls it."""

import inspect
from types import SimpleNamespace

import pytest
from django.db import transaction

from games.common.refusal import Refusal
from games.core.game import Level
from games.matches import challenges, computers, dealer, endings, lobbies, play, votes
from games.matches.authority import Actor
from games.matches.circle import Person
from games.matches.locking import lock
from games.matches.models import Match, Proposal, Seat, Step
from games.matches.options import Options
from games.notices.models import Notice
from games.players.models import Group, Player
from games.words import WORDS
from tests.bot.words.conftest import ANN, BOB
from tests.conftest import Chance

TURN, PLAN = ["play R5", "end"], ["play R6", "end"]

# Each service, called by someone who may not, with a few words of the reason.
REFUSED = [
    (lobbies.open_table, lambda at: (at.banned, Options()), "banned"),
    (lobbies.change_options, lambda at: (at.lobby, Actor(at.bob), "pace=live"), "whoever opened"),
    (lobbies.change_options, lambda at: (at.rated, Actor(at.ann), "pace=live"), "league"),
    (lobbies.join, lambda at: (at.lobby, at.banned), "banned"),
    (lobbies.join, lambda at: (at.running, at.eve), "already begun"),
    (lobbies.join, lambda at: (at.rated, at.eve), "league"),
    (lobbies.leave, lambda at: (at.lobby, at.eve), "no seat"),
    (lobbies.begin, lambda at: (at.lobby, Actor(at.bob)), "whoever opened"),
    (lobbies.begin, lambda at: (at.lobby, admin(at.banned)), "banned"),
    (lobbies.begin, lambda at: (at.rated, Actor(at.ann)), "league"),
    (challenges.open_rematch, lambda at: (at.over, at.eve), "those who played"),
    (challenges.open_rematch, lambda at: (at.running, at.ann), "not over"),
    (challenges.open_table, lambda at: (at.banned, [Person(at.bob)], Options()), "banned"),
    (challenges.add, lambda at: (at.lobby, Actor(at.bob), Person(at.eve)), "whoever opened"),
    (challenges.add, lambda at: (at.rated, Actor(at.ann), Person(at.eve)), "league"),
    (challenges.decline, lambda at: (at.lobby, at.eve), "no seat"),
    (challenges.decline, lambda at: (at.lobby, at.banned), "banned"),
    (challenges.stop, lambda at: (at.bob, at.eve), "never challenged"),
    (challenges.allow, lambda at: (at.banned, at.eve), "banned"),
    (play.move, lambda at: (at.running, at.bob, PLAN, {"step_count": 0}), "not your turn"),
    (play.move, lambda at: (at.running, at.eve, TURN, {"step_count": 0}), "not playing"),
    (play.line_up, lambda at: (at.running, at.eve, PLAN, {"round_number": 1}), "not playing"),
    (play.line_up, lambda at: (at.running, at.ann, TURN, {"round_number": 1}), "your turn now"),
    (play.line_up, lambda at: (at.running, at.bob, PLAN, {"round_number": 2}), "round is over"),
    (play.go_on, lambda at: (at.running, at.eve, {"seen": 1}), None),
    (play.withdraw, lambda at: (at.running, at.eve, [], {"round_number": 1}), "not playing"),
    (play.resign, lambda at: (at.running, at.eve), "not playing"),
    (votes.agree, lambda at: (at.running, at.eve, Proposal.CANCEL), "not playing"),
    (votes.decline, lambda at: (at.running, at.eve, Proposal.CANCEL), "not playing"),
    (votes.resume, lambda at: (at.running, at.eve), "not playing"),
    (endings.cancel, lambda at: (at.running, Actor(at.ann)), "or a group admin"),
    (endings.cancel, lambda at: (at.running, admin(at.banned)), "banned"),
    (endings.cancel, lambda at: (at.rated, admin(at.eve)), "league"),
    (endings.cancel_lobby, lambda at: (at.lobby, Actor(at.bob)), "whoever opened"),
    (computers.add, lambda at: (at.lobby, Actor(at.bob), Level.EASY), "whoever opened"),
    (computers.add, lambda at: (at.rated, Actor(at.ann), Level.EASY), "league"),
    (computers.remove_all, lambda at: (at.lobby, Actor(at.bob)), "whoever opened"),
    (computers.practise, lambda at: (at.banned, Options(), [Level.EASY]), "banned"),
    (computers.take_turn, lambda at: (at.running.pk, 0, TURN), "not your turn"),
    (computers.give_up_turn, lambda at: (at.running.pk,), None),
    (computers.ask_for_hint, lambda at: (at.running, at.ann), "practice matches"),
    (computers.ask_for_review, lambda at: (at.over, at.eve), "those who played"),
    (computers.ask_for_review, lambda at: (at.running, at.ann), "still going on"),
]
CHANGE_NOTHING = {
    *(lobbies.default_options, lobbies.has_room, lobbies.require_room, lobbies.rematch_of),
    *(play.not_your_turn, play.round_over, play.require_turn, play.require_waiting),
    play.require_unchanged,
    play.may_line_up,
    *(challenges.challengers, challenges.stopped_by),
    *(votes.voters, votes.unanimous, votes.is_abandoned),
    *(endings.require_may_cancel, endings.require_under_way),
    *(computers.levels, computers.to_move, computers.requests, computers.decisions),
}
# The last step of a service that has made its checks. Nobody asks for these.
FOLLOW_A_CHECK = {
    endings.call_off,
    endings.close_lobby,
    lobbies.deal,
    challenges.drop,
    votes.carry_pause,
}


def admin(player):
    return Actor(player, lambda _group: True)


@pytest.fixture
def at(db, stack, monkeypatch):
    """Ann's tables, each with Bob. In the running match she is to move."""
    monkeypatch.setattr(dealer, "CHANCE", Chance(1))
    names = "ann", "bob", "eve", "banned"
    at = SimpleNamespace(
        **{
            name: Player.objects.create(telegram_id=number, name=name, reach="open")
            for number, name in enumerate(names, 1)
        }
    )
    # Behind the back of the copy that the services are given.
    Player.objects.filter(name="banned").update(banned=True)
    group = Group.objects.create(telegram_id=-1)

    def table(options="", **how):
        match = lobbies.open_table(at.ann, Options().changed(options), group, **how)
        lobbies.join(match, at.bob, league_agrees=True)
        return lock(match)

    def begun(options=""):
        lobbies.begin(match := table(options), Actor(at.ann))
        return lock(match)

    at.begun, at.lobby, at.rated, at.over = begun, table(), table(league_name="Ladder"), begun()
    play.resign(at.over, at.bob)
    stack("R5 R3 G1 / V2", "O5 R6 / Y3", deck="G7")
    at.running = begun("actions=off")
    return at


def stored():
    return [list(model.objects.order_by("pk").values()) for model in (Match, Seat, Step, Notice)]


def refuses(told, service, *args, **named):
    before = stored()
    with pytest.raises(Refusal, match=told), transaction.atomic():
        service(*args, **named)
    assert stored() == before


def test_every_service_is_listed():
    public = {
        function
        for module in (lobbies, challenges, play, votes, endings, computers)
        for name, function in inspect.getmembers(module, inspect.isfunction)
        if function.__module__ == module.__name__ and not name.startswith("_")
    }
    assert public == {service for service, *_ in REFUSED} | CHANGE_NOTHING | FOLLOW_A_CHECK


@pytest.mark.parametrize(
    ("service", "arguments", "told"), REFUSED, ids=[f"{s.__name__}: {t}" for s, _, t in REFUSED]
)
def test_someone_who_may_not_is_refused(at, service, arguments, told):
    args = list(arguments(at))
    named = args.pop() if isinstance(args[-1], dict) else {}
    if told:
        refuses(told, service, *args, **named)
    else:
        before = stored()
        service(*args, **named)
        assert stored() == before


def test_a_groups_admin_may_do_what_the_opener_may(at):
    lobbies.change_options(at.lobby, admin(at.eve), "pace=live")
    lobbies.begin(at.lobby, admin(at.eve))
    endings.cancel(at.lobby, admin(at.eve))
    assert (lock(at.lobby).pace, lock(at.lobby).status) == ("live", "cancelled")


@pytest.mark.parametrize(
    "steps",
    [
        [],
        ["resign 1"],
        ["resign 0"],
        ["play R5"],
        ["play R5", "resign 1", "end"],
        ["play R5", "end", "pass"],
        ["play R5", "end", "play R6", "end"],
        ["play R6", "end"],
        ["nonsense"],
    ],
)
def test_only_the_movers_own_whole_turn_is_played(at, steps):
    refuses("not a turn", play.move, at.running, at.ann, steps, step_count=0)
    play.move(at.running, at.ann, TURN, step_count=0)
    assert lock(at.running).mover == at.bob


def test_a_turn_cannot_use_a_card_that_it_has_yet_to_see(at, stack):
    stack("R3 G1 / V2", "O5 / Y7", deck="G7")
    match = at.begun("actions=on")
    refuses("not a turn", play.move, match, at.ann, ["play R3", "discard G7"], step_count=0)
    play.move(match, at.ann, ["play R3"], step_count=0)
    play.move(match, at.ann, ["discard G7"], step_count=1)


@pytest.mark.parametrize(
    "steps",
    [[], ["nonsense"], ["pass"], ["resign 0"], ["play R6"], ["play R5", "end"], [*PLAN, "pass"]],
)
def test_only_a_whole_turn_of_ones_own_is_lined_up(at, steps):
    refuses("not a turn", play.line_up, at.running, at.bob, steps, round_number=1)


def test_nonsense_that_was_stored_earlier_does_not_stop_the_opponent(at):
    at.running.seats.filter(player=at.bob).update(lined_up=[["nonsense"]])
    play.move(at.running, at.ann, TURN, step_count=0)
    assert lock(at.running).mover == at.bob


def test_red_seven_takes_one_step_and_only_real_words(at, monkeypatch):
    monkeypatch.setattr(WORDS, "shuffle", lambda *_: {"racks": [ANN, BOB]})
    match = at.begun("game=words")

    def move(*steps):
        now = lock(match)
        play.move(now, now.mover, steps, step_count=now.step_count)

    refuses("not a turn", move, "pass", "pass")
    refuses("not a turn", move, "resign 1")
    refuses("not a turn", play.line_up, match, at.bob, ["pass"], round_number=1)
    for call in ("pass", "bid 3C", "pass", "pass"):
        move(call)
    refuses("not a turn", move, "word H8 across FTUEO CCCCC")
    move("word H8 across FOUET CCCCC")
    refuses("not a turn", move, "word H8 across FOUETS S")
    move("word H8 across FOUETS S extends")
