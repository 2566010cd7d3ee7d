import pytest

from games.matches import lobbies
from games.matches.models import Match


def seated(match):
    return [str(seat.player) for seat in Match.objects.get(pk=match.pk).seating]


def test_a_newcomer_goes_from_the_greeting_to_a_hand_by_buttons_and_deep_links(club):
    club.open(club.ann, club.tap(club.ann, "New table", club.group).url)
    link = club.tap(club.bob, "Join", club.group).url
    assert seated(club.match) == ["Ann"]
    assert "You have a seat" in club.open(club.bob, link)
    club.tap(club.ann, "Begin", club.group)
    assert "✋" in club.last(club.ann).text
    assert "✋" in club.last(club.bob).text
    assert " leads with " in club.table().text


def test_a_typed_join_from_a_stranger_gets_a_link(club):
    club.lobby(club.ann)
    assert "/join@red7bot" in club.table().text
    assert "open our chat" in club.post(club.bob, "/join")
    club.open(club.bob, club.last(club.group).buttons[0].url)
    assert seated(club.match) == ["Ann", "Bob"]


def test_friends_without_a_group_play_by_invitation(club, stack):
    stack("R7 / V2", "R1 / Y3")
    club.say(club.ann, "/new scoring=basic")
    link = club.last(club.ann).text.split("friends: ")[1].split()[0]
    club.go_away()
    club.open(club.bob, link)
    assert "2. Bob" in club.last(club.ann).text
    assert not club.last(club.ann).silent
    assert "Ask them" in club.say(club.bob, "/begin")
    club.tap(club.ann, "Begin")
    club.say(club.ann, "/play R7")
    assert "Ann wins the match" in club.last(club.bob).text
    assert "is closed" in club.open(club.cat, link)


def test_options_are_read_as_people_type_them(club):
    options = club.lobby(club.ann, options="Actions = ON,  target=20 pace=live game=red7").options
    assert (options.rules.actions, options.rules.target, options.pace) == ("v1.3", 20, "live")


@pytest.mark.parametrize(
    ("options", "told"),
    [
        ("colour=red", "I don't know the option “colour=red”"),
        ("scoring=<b>", "“<b>” is not a choice for scoring. Choose from: advanced, basic."),
        ("target=0", "a number from 1 to 200"),
        ("target=10 target=20", "two different values"),
    ],
)
def test_a_bad_option_opens_nothing(club, options, told):
    assert told in club.post(club.ann, f"/new {options}")
    assert not Match.objects.exists()


def test_the_opener_changes_options_by_buttons_and_the_rules_follow(club):
    club.lobby(club.ann, club.bob)
    assert "Only whoever opened" in club.tap(club.bob, "Options", club.group).text
    for label in ("Options", "Action cards", "Target", "Done"):
        club.tap(club.ann, label, club.group)
    assert "rounds to 10 points" in club.table().text
    rules = club.post(club.bob, "/rules")
    assert "ends at 10 points" in rules
    assert "a 1 or a 7 only" in rules


def test_only_the_opener_or_an_admin_begins_and_only_with_two(club):
    club.lobby(club.ann)
    assert "two to four" in club.post(club.ann, "/begin")
    club.say(club.bob, "/start")
    club.post(club.bob, "/join")
    assert "Ask them" in club.post(club.bob, "/begin")
    club.post(club.admin, "/begin")
    assert club.match.status == "running"


def test_the_table_passes_on_when_its_opener_leaves_and_closes_when_empty(club):
    club.lobby(club.ann, club.bob)
    club.post(club.ann, "/leave")
    assert str(club.match.opener) == "Bob"
    club.tap(club.bob, "Leave", club.group)
    assert club.match.status == "cancelled"
    assert not club.table().buttons


def test_two_people_reaching_for_the_last_seat_get_one_seat(club):
    club.lobby(club.ann, club.bob, club.cat)
    club.say(club.dan, "/start")
    club.say(club.admin, "/start")
    table, join = club.find("Join", club.group)
    taps = [club.telegram.tap(user, table, join.data) for user in (club.dan, club.admin, club.dan)]
    club.settle()
    assert seated(club.match) == ["Ann", "Bob", "Cat", "Dan"]
    assert "already begun. Open another" in taps[1].text
    assert "Your hand is in our private chat" in taps[2].text


def test_cancelling_a_begun_match_takes_all_its_players(club, trio):
    trio()
    assert "all its players" in club.post(club.dan, "/cancel")
    assert "2 more players" in club.post(club.ann, "/cancel")
    assert "1 of 3 want to cancel" in club.table().text
    club.tap(club.bob, "Agree")
    assert club.match.status == "running"
    club.say(club.cat, "/cancel")
    assert club.match.status == "cancelled"
    assert all(club.heard(chat, "has been cancelled") for chat in (club.group, club.ann, club.bob))
    assert not club.heard(club.ann, "Your turn")


def test_one_no_ends_a_proposal(club, trio):
    trio()
    club.say(club.ann, "/cancel")
    club.tap(club.bob, "Play on")
    assert "Bob would rather play on" in club.last(club.ann).text
    assert "lapsed" in club.tap(club.cat, "Agree").text


def test_an_admin_cancels_alone(club, duel):
    duel()
    assert "between Ann and Bob?" in club.post(club.admin, "/cancel")
    club.tap(club.admin, "Yes, cancel it", club.group)
    assert club.match.status == "cancelled"


def test_a_rematch_invites_the_same_players_to_the_same_options(club, duel):
    old = duel("scoring=basic pace=open")
    club.say(club.ann, "/pass")
    assert "for those who played" in club.tap(club.cat, "Rematch", club.group).text
    club.post(club.bob, "/rematch")
    assert "Bob wants a rematch" in club.last(club.ann).text
    club.tap(club.ann, "Accept")
    assert club.match.status == "running"
    assert (seated(club.match), club.match.options) == (["Bob", "Ann"], old.options)


def test_a_group_with_several_matches_is_asked_which(club, duel):
    first, second = duel(), club.begin(club.cat, club.dan)
    assert "Which match?" in club.post(club.admin, "/table")
    club.tap(club.admin, f"{first} Ann", club.group)
    assert club.last(club.group).text.startswith(f"Red7 {first}")
    assert club.post(club.ann, f"/table {second}").startswith(f"Red7 {second}")


def test_another_groups_match_is_not_to_be_had_by_its_number(club, duel):
    match, other = duel(), club.add_group("Other")
    assert "no match" in club.say(club.admin, f"/cancel@red7bot {match}", other)
    assert "not in match" in club.say(club.cat, f"/hand {match}")
    assert club.match.status == "running"


def test_tables_without_end_are_refused(club):
    for _ in range(lobbies.MOST_LOBBIES):
        club.lobby(club.ann)
    assert "already have 5 tables" in club.post(club.ann, "/new")


def test_nobody_is_in_more_than_so_many_matches(club, duel, monkeypatch):
    monkeypatch.setattr(lobbies, "MOST_MATCHES", 1)
    duel()
    assert "Finish one first" in club.post(club.ann, "/new")
    assert Match.objects.count() == 1
