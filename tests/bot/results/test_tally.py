"""The running score, /standings without a league, and /stats of someone else."""

from datetime import timedelta

from games.players.models import Group, Player
from tests.games.leagues.scoring.history import finished, people


def result(club, chat):
    return club.heard(chat, "🏆")[-1]


def player(user):
    return Player.objects.get(telegram_id=user.id)


def group(club):
    return Group.objects.get(telegram_id=club.group.id)


def test_a_result_ends_with_the_running_score(club, win, other_ann):
    elsewhere = club.add_group("Elsewhere")
    elsewhere.statuses[other_ann.id] = "member"
    win(club.ann, other_ann)
    win(club.ann, other_ann, chat=elsewhere)
    win(club.ann, other_ann)
    assert result(club, club.group).text.endswith(
        "in this group, after 2 matches\nAnn (1) 2 · Ann (2) 0"
    )
    assert result(club, other_ann).text.endswith("after 3 matches\nAnn (1) 3 · You 0")


def test_a_result_drawn_again_keeps_the_score_of_its_time(club, win):
    win(club.ann, club.bob)
    first = result(club, club.ann)
    win(club.bob, club.ann)
    assert result(club, club.ann).text.endswith("after 2 matches\nBob 1 · You 1")
    for label in ("Why?", "Details"), ("‹ Back",):
        (button,) = (each for each in first.buttons if each.text in label)
        club.press(club.ann, first, button.data)
    assert first.text.endswith("after 1 match\nYou 1 · Bob 0")


def test_a_match_with_a_computer_has_no_running_score(club):
    club.say(club.ann, "/practice")
    club.say(club.ann, "/resign")
    club.tap(club.ann, "Yes, resign")
    assert "Running score" not in result(club, club.ann).text


def test_standings_rank_this_month_and_overall(club, win, other_ann, rankings):
    win(club.ann, other_ann)
    finished([{player(other_ann): 1, player(club.ann): 2}] * 2, group(club), ago=timedelta(days=24))
    club.post(other_ann, "/standings@red7bot")
    assert club.last(club.group).photo
    month, overall = ([(row.name, *row.figures) for row in each.rows] for each in rankings[0])
    assert month == [("Ann (1)", "1", "1"), ("Ann (2)", "0", "1")]
    assert overall == [("Ann (2)", "2", "3"), ("Ann (1)", "1", "3")]
    club.post(club.admin, "/settings pictures off")
    assert (
        "March 2027\n👑 Ann (1) · won 1 of 1\n2. Ann (2) · won 0 of 1\n\n"
        "Overall\n👑 Ann (2) · won 2 of 3\n2. Ann (1) · won 1 of 3"
    ) in club.post(other_ann, "/standings@red7bot")


def test_standings_of_a_group_that_has_not_played_say_how_to_start(club):
    assert "/new@red7bot" in club.post(club.ann, "/standings")


def test_standings_of_a_crowd_keep_the_askers_row(club):
    club.post(club.admin, "/settings pictures off")
    club.say(club.ann, "/start")
    crowd = people(*(f"<Member> {number}" for number in range(199)))
    finished([{each: 1, player(club.ann): 2} for each in crowd], group(club))
    text = club.post(club.ann, "/standings")
    assert "<Member> 7 · won 1 of 1\n200. Ann · won 0 of 199\n… and 191 more" in text
    assert "– Bob · won 0 of 0" in club.post(club.bob, "/standings")
    assert "won 0 of 0" not in club.post(club.admin, "/standings", sender_chat="admin")


def test_standings_go_as_text_where_photos_are_forbidden(club):
    club.say(club.ann, "/start")
    finished([{player(club.ann): 1, people("Zed")[0]: 2}], group(club))
    club.group.photos_allowed = False
    assert "2. Zed · won 0 of 1" in club.post(club.ann, "/standings")


def test_the_caption_names_those_whom_the_font_cannot(club, rankings):
    club.say(club.ann, "/start")
    first, second = people("王芳", "🌸 Zoë")
    finished([{first: 1, second: 2, player(club.ann): 3}], group(club))
    assert "Player 1: 王芳" in club.post(club.ann, "/standings")
    assert {row.name for row in rankings[0][0].rows} == {"Player 1", "Zoë", "Ann"}


def test_someone_forgotten_leaves_the_standings_but_not_the_others_wins(club, win, rankings):
    win(club.ann, club.bob)
    club.say(club.bob, "/forgetme")
    club.tap(club.bob, "Yes, forget me")
    club.post(club.ann, "/standings")
    assert [(row.name, *row.figures) for row in rankings[0][0].rows] == [("Ann", "1", "1")]


def test_stats_of_someone_else_give_their_record_and_yours_against_them(club, win, other_ann):
    club.bob.username = "bobby"
    win(other_ann, club.bob)
    win(club.ann, club.bob)
    win(club.bob, club.ann)
    said = club.telegram.say(other_ann, club.group, "Good game")
    replied = club.post(club.bob, "/stats@red7bot", reply_to=said)
    assert "Played 1, won 1.\n\nYou against Ann: won 0, drawn 0, lost 1." in replied
    assert "Several people here are called" in club.post(club.bob, "/stats Ann")
    for name in "Bob", "@bobby":
        text = club.post(other_ann, f"/stats {name}")
        assert "Played 3, won 1.\n\nYou against Bob: won 1, drawn 0, lost 0." in text
    assert "no result against Bob" in club.post(club.cat, "/stats Bob")


def test_in_private_stats_tell_no_more_than_shared_groups_and_matches_do(club):
    for user in club.ann, club.bob:
        club.post(user, "/stats")
    ann, bob, (zed,) = player(club.ann), player(club.bob), people("Zed")
    Player.objects.filter(pk=zed.pk).update(username="zed")
    finished([{bob: 1, zed: 2}], group(club))
    finished([{bob: 1, zed: 2}] * 4, Group.objects.create(telegram_id=-5))
    finished([{bob: 1, zed: 2}] * 8 + [{bob: 2, ann: 1}])
    text = club.say(club.ann, "/stats Bob")
    assert "Played 2, won 1.\n\nYou against Bob: won 1" in text
    assert "Zed" not in text
    assert "Played 14, won 13." in club.say(club.bob, "/stats")
    assert "I don't know" in club.say(club.ann, "/stats @zed")
