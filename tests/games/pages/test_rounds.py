"""The end of a round, for those who watch and those who replay."""

import re
from random import Random

from django.db import transaction
from django.db.transaction import atomic
from playwright.sync_api import expect

from games.leagues.models import League
from games.leagues.scoring import ratings
from games.leagues.services import ladder, members, seasons
from games.matches import officials
from games.matches.authority import Actor
from games.matches.models import Match, Round
from tests.bot.words.players import take_turn
from tests.games.leagues.office import BY
from tests.games.pages.site import crawl, league_url, match_url, player_url, source, text
from tests.games.pages.test_browser import PATIENT, cards
from tests.games.pages.test_privacy import exchange_hidden_cards


def lose_a_round(club, stack):
    """Ann lays a card and is outplayed. In the next round it is her turn again."""
    stack("R5 G1 / V2", "R6 B3 / Y3")
    stack("O5 O6 O7 / V1", "I5 I6 I7 / Y4")
    match = club.begin(club.ann, club.bob)
    club.say(club.ann, "/play R5")
    return match


def test_a_spectator_sees_the_last_moves_the_final_table_and_the_winner(club, stack, page):
    match = lose_a_round(club, stack)
    page.goto(club.address + match_url(match))
    club.say(club.bob, "/play R6")
    ended = page.locator("#ended")
    expect(ended.locator("h2")).to_contain_text("Bob wins round 1", timeout=PATIENT)
    expect(page.locator("#announcer")).to_contain_text("Bob wins round 1")
    expect(ended.locator(".log li").first).to_contain_text("Ann had no way to lead")
    assert cards(ended.locator(".palette")) == ["Red 5", "Violet 2", "Red 6", "Yellow 3"]
    expect(page.locator("#table h2")).to_contain_text("Round 2")
    club.say(club.ann, "/play O7")
    expect(page.locator(".verdict")).to_contain_text("Bob wins round 1", timeout=PATIENT)

    ended.get_by_role("link", name="Replay").click()
    expect(page.locator(".stepper")).to_contain_text("Round 1 · 3/3")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#table h2")).to_contain_text("Bob to play")
    club.say(club.bob, "/pass")
    expect(ended.locator("h2")).to_contain_text("Ann wins round 2", timeout=PATIENT)


def test_a_past_round_of_a_running_match_shows_nothing_hidden(club, stack, client):
    url = match_url(lose_a_round(club, stack))
    club.say(club.bob, "/play R6")
    assert "1/3 · Bob to play Ann played R5" in text(f"{url}?round=1&turn=1")
    assert client.get(f"{url}?round=3").status_code == 404
    pages = {at: answer.text for at, answer in crawl(url).items()}
    assert f"{url}?round=1&turn=0" in pages
    for at in pages.keys() - {"/"}:
        for hidden in ('"Green 1"', '"Blue 3"', '"Orange 7"', club.match.salt):
            assert hidden not in pages[at], at
    exchange_hidden_cards(Round.objects.get(number=2))
    assert {at: answer.text for at, answer in crawl(url).items()} == pages


def test_the_last_turn_of_a_replay_shows_the_losers_palette_as_it_stood(club, stack):
    stack("R7 / V2", "G4 O2 / Y4", deck="I2")
    match = club.begin(club.ann, club.bob, options="actions=on scoring=basic")
    club.say(club.ann, "/play R7 deck V2")
    club.say(club.bob, "/play G4 discard O2")
    assert "Bob wins the match" in text(match_url(match))
    palettes = source(f"{match_url(match)}?turn=999").split('class="palette"')[1:]
    laid = [re.findall(r'"(\w+ \d)"', each.partition("</div>")[0]) for each in palettes]
    assert laid == [["Red 7"], ["Yellow 4", "Green 4"]]


def test_an_open_page_says_that_its_address_has_changed_and_stops_asking(club, page):
    league = club.league([club.ann, club.bob], "rollover=off")
    League.objects.update(public=True)
    page.clock.install()
    page.goto(club.address + match_url(Match.objects.get()))
    with transaction.atomic():
        seasons.set_public(league, BY, public=False)
    page.clock.fast_forward(2000)
    expect(page.get_by_text("This address has changed")).to_be_visible(timeout=PATIENT)
    expect(page.locator("#offline")).to_be_hidden()
    page.evaluate("window.asked = 0; window.fetch = async () => { window.asked++ }; 0")
    page.clock.run_for(10_000)
    assert page.evaluate("window.asked") == 0


def test_red_seven_has_deals_and_not_rounds(club):
    match, random = club.begin(club.ann, club.bob, options="game=words"), Random(7)
    while match.rounds.count() < 2:
        take_turn(club, random)
    url = match_url(match)
    shown = [text(url), text(f"{url}?round=1")]
    atomic(officials.overrule)(club.match, {})
    for each in (*shown, text(url)):
        assert "Deal 2" in each
        assert "round" not in each.lower()
    assert "wins deal 1" in shown[0]


def test_a_deduction_on_a_ladder_is_in_every_rating_shown(office):
    league = office.found("AB", "format=ladder minimum=1")
    match = ladder.open_table(league, office.players["A"], None, None)
    ladder.join(match, office.players["B"])
    ladder.begin(match, Actor(office.players["A"]))
    office.finish("AB")
    left = ratings.shown(office.member("A")) - 300
    members.deduct(office.member("A"), BY, 300)
    assert f"A 300 points deducted {left}" in text(league_url(league), "standings")
    assert f"Rating {left} 300 points deducted" in text(player_url(office.member("A")))
