import re
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.db.transaction import atomic

from bot.red7.pictures.cards import SUITS
from games.matches import officials
from games.matches.models import Match, Round, Step
from games.pages.matches import version
from games.red7 import Record
from tests.games.pages.site import crawl, match_url, source, text


@pytest.fixture
def match(office, stack):
    stack("R5 O6 / V2", "O5 R6 / Y3")
    office.found("AB", "rollover=off")
    return Match.objects.get()


@pytest.fixture
def finished(office, match):
    office.finish("AB")
    return Match.objects.get()


def test_a_poll_that_finds_no_change_is_cheap(match, client, django_assert_num_queries):
    url = f"{match_url(match)}?seen={version(match)}"
    with django_assert_num_queries(2):
        assert client.get(url).status_code == 204
    atomic(officials.hold)(match, held=True)
    assert "paused" in text(url)


def test_the_record_downloads_and_replays(finished, client):
    response = client.get(f"{match_url(finished)}record.json")
    record = Record.parse(response.content)
    assert record.salt == finished.salt
    assert [record.players[seat] for seat in record.replay().winners] == ["A"]
    assert response["Content-Disposition"].startswith("attachment")


def test_a_cancelled_match_shows_its_hands_and_salt(match):
    assert 'aria-label="Red 6"' not in source(match_url(match))
    atomic(officials.overrule)(match, {})
    assert 'aria-label="Red 6"' in source(match_url(match))
    for expected in ("Called off.", match.salt, "Verified"):
        assert expected in text(match_url(match))


def test_a_ruling_decides_who_is_shown_to_win(office, finished):
    office.rule(office.between("AB"), "BA")
    assert "B wins the match" in text(match_url(finished))


@pytest.mark.parametrize("deck", ["G1 G2", "R5", "no cards"])
def test_a_changed_deal_fails_its_check(finished, deck):
    dealt = Round.objects.get()
    Round.objects.update(deal=dealt.deal | {"deck": deck})
    shown = text(match_url(finished))
    assert "1 deal does not match its seal." in shown
    assert "Verified" not in shown


def test_steps_that_do_not_fit_the_deal_are_reported(finished):
    Step.objects.update(text="play G7")
    assert "cannot be replayed" in text(match_url(finished))


def test_links_lead_through_every_turn_of_every_round(club, stack, client):
    stack("R5 / V2", "R6 / Y3")
    match = club.begin(club.ann, club.bob)
    club.say(club.ann, "/play R5")
    club.say(club.bob, "/play R6")
    atomic(officials.overrule)(club.match, {})
    url = match_url(match)
    frames = {at.removeprefix(url) for at in crawl(url)}
    assert {"?round=1&turn=1", "?round=1&turn=3", "?round=2&turn=0"} <= frames
    assert "3/3 · Bob wins round 1 Ann had no way to lead" in text(f"{url}?round=1&turn=999")
    assert "The match is over. The round is dealt." in text(f"{url}?round=2")
    assert client.get(f"{url}?round=3").status_code == 404


def test_a_lobby_that_was_closed_has_no_record(club, client):
    url = match_url(club.lobby(club.ann))
    atomic(officials.overrule)(club.match, {})
    assert "This table is closed." in text(url)
    assert client.get(f"{url}record.json").status_code == 404


def test_cards_have_the_colours_of_the_pictures_in_the_chat():
    styles = Path(finders.find("red7/cards.css")).read_text()
    assert dict(re.findall(r"--([A-Z]): (#\w+)", styles)) == {
        colour: suit.hex for colour, suit in SUITS.items()
    }


def test_a_page_is_in_the_readers_language(match, client):
    response = client.get(match_url(match), headers={"Accept-Language": "nl"})
    assert b'<html lang="nl">' in response.content
