from datetime import timedelta

from django.utils import timezone

from bot.red7.lessons import lessons
from games.red7 import Match
from games.red7.computer import daily_puzzle
from tests.games.red7.tables import draft


def tap_out(club, turn):
    first, *rest = turn
    if first.verb == "discard":
        club.tap(club.ann, "Only change the rule")
    else:
        club.tap(club.ann, str(first.card))
    last = (rest or [first])[-1]
    club.tap(club.ann, str(last.card or "End turn"))
    return club.last(club.ann).text


def test_each_lesson_allows_only_turns_that_make_its_point():
    turns = [
        {", ".join(map(str, turn)) for turn in draft(each.match).safe_turns()} for each in lessons()
    ]
    assert turns[0] == {"play R6, end", "play R6, discard R1"}
    assert turns[1:4] == [
        {"discard G1"},
        {"play B4, discard O1"},
        {"play Y4, end", "play Y4, discard I4"},
    ]


def test_the_tutorial_is_played_through_with_the_real_buttons(club):
    club.say(club.ann, "/tutorial")
    club.tap(club.ann, "Give up")
    club.tap(club.ann, "Yes, give up")
    club.tap(club.ann, "Try again")
    for lesson in lessons():
        assert f"✓ {lesson.after}" in tap_out(club, next(draft(lesson.match).safe_turns()))
        if lesson.title == "Ties":
            club.tap(club.ann, "Why?")
            assert "Tied on 1 each: Y4 beats B4 (Rival) by colour." in club.last(club.ann).text
            club.tap(club.ann, "Back")
        if lesson.title != "Scoring":
            club.tap(club.ann, "Next lesson")
    assert "= 10 points" in club.last(club.ann).text
    assert club.labels(club.ann)[0] == "Play the computer"
    for forged in ("tut:9:draft:", "tut:0:move:pV7", "tut:0:move:zz", "tut", "puz:x:move:x"):
        assert club.press(club.ann, club.last(club.ann), forged).text


def test_why_tells_who_leads_under_all_seven_rules_and_how_ties_fell(club, stack):
    stack("R7 / V2 I2 O5", "G1 / R5 G4 B6")
    club.begin(club.ann, club.bob)
    club.tap(club.mover, "Why?")
    text = club.last(club.ann).text
    for part in (
        "Red, highest card ◀ now\n👑 Bob: B6. B6 beats O5 (You) by number.",
        "👑 You: I2 V2. More cards: 2 to 1.",
        "👑 Bob: B6 G4. Tied on 2 each: B6 beats I2 (You) by number.",
        "👑 Bob: B6 R5 G4. More cards: 3 to 1.",
    ):
        assert part in text
    assert text.count("👑") == 7
    assert "👑 Ann: I2 V2" in club.open(club.cat, club.find("Why?", club.group)[1].url)


def test_why_on_an_elimination_shows_the_table_with_the_losing_palette(club, trio):
    trio()
    club.say(club.ann, "/play G1")
    club.tap(club.ann, "Play it and go out")
    club.say(club.bob, "/play O6")
    club.tap(club.ann, "Why?")
    assert "You: 💜\u2060V2 💚\u2060G1\nBob: 💜\u2060V1\n" in club.last(club.ann).text


def test_the_puzzle_is_the_same_for_everyone_and_keeps_a_streak(club):
    def answer(right):
        posed = daily_puzzle(timezone.now().date())
        turns = draft(Match.begin(posed.rules, posed.deal)).safe_turns()
        club.say(club.ann, "/puzzle")
        return tap_out(club, next(turn for turn in turns if (turn == posed.solution) == right))

    assert club.say(club.bob, "/puzzle") == club.say(club.cat, "/puzzle")
    assert "streak: 1 day." in answer(True)
    assert "Only your first answer" in answer(False)
    club.wait(timedelta(days=1))
    assert (
        "day is over"
        in club.press(club.bob, club.last(club.bob), club.last(club.bob).buttons[0].data).text
    )
    assert "streak: 2 days" in answer(True)
    club.wait(timedelta(days=2))
    assert "streak: 1 day." in answer(True)
    club.wait(timedelta(days=1))
    lost = answer(False)
    assert "That loses" in lost
    assert "You: had no way to lead.\n\nYour streak: 0 days" in lost
