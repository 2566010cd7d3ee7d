from dataclasses import replace

import pytest
from django.db.models import BigIntegerField, F, Value

from games.leagues.models import League, Member
from games.leagues.services import seasons
from games.matches.models import Match, Round, Seat
from games.pages.matches import version
from games.players.models import Group, Player
from games.red7.notation import read_deal, write_deal
from tests.games.leagues.office import BY
from tests.games.pages.site import crawl, league_url, match_url, player_url, source, text


def exchange_hidden_cards(dealt):
    """Every hand trades its lowest card for one from the deck, which is then turned over."""
    deal = read_deal(dealt.deal)
    deck = list(deal.deck)
    hands = []
    for seat, hand in enumerate(deal.hands):
        hands.append(hand - {min(hand)} | {deck[seat]})
        deck[seat] = min(hand)
    dealt.deal = write_deal(replace(deal, hands=tuple(hands), deck=tuple(deck[::-1])))
    dealt.save()


def test_nothing_about_a_running_match_depends_on_what_is_hidden(club, stack, client):
    stack("R5 O6 R7 G1 / V2", "O5 R6 G4 B2 / Y3")
    club.league([club.ann, club.bob], "rollover=off")
    club.say(club.ann, "/play R5")
    club.say(club.bob, "/play R6")
    assert club.steps() == ["play R5", "end", "play R6", "end"]
    url, seen = match_url(club.match), version(club.match)

    def everything():
        answers = crawl(league_url(League.objects.get()))
        assert url in answers
        for query in (f"?seen={seen}", "?seen=old", "?round=1&turn=1", "record.json"):
            answers[query] = client.get(url + query)
        return {at: (each.status_code, each.content, each.headers) for at, each in answers.items()}

    before = everything()
    exchange_hidden_cards(Round.objects.get())
    Seat.objects.update(lined_up=["play G4", "end"])
    Match.objects.update(salt="0" * 32)
    assert everything() == before
    assert [before[query][0] for query in (f"?seen={seen}", "?seen=old", "record.json")] == [
        204,
        200,
        404,
    ]
    assert Round.objects.get().seal in source(url)


def test_no_page_or_download_holds_a_telegram_id_or_a_key(office):
    league = office.found("ABC", "")
    office.finish("AB")
    Member.objects.create(league=league, status="invited", name="Invitee", username="a_handle")
    Player.objects.update(
        telegram_id=F("pk") + Value(7654321000, BigIntegerField()), username="a_handle"
    )
    group = Group.objects.create(telegram_id=-1007654321000)
    Match.objects.update(group=group)
    League.objects.update(group=group, public=True, featured=True)
    secrets = ["7654321", "a_handle", "Invitee", league.key]
    secrets += Member.objects.values_list("key", flat=True)
    for match in Match.objects.all():
        secrets += [match.invitation, match.button_key] + [match.salt] * (not match.ended_at)
    answers = crawl("/")
    assert sum(url.endswith("record.json") for url in answers) == 1
    for url, answer in answers.items():
        assert not [each for each in secrets if each in answer.content.decode()], url


def test_a_league_is_unlisted_until_it_is_made_public(office, client):
    league = office.found("AB", "rollover=off")
    office.finish("AB")
    match = match_url(Match.objects.get())
    assert league.page_key not in source("/") + source(match)
    for url, answer in crawl(league_url(league)).items():
        assert ("noindex" in answer["X-Robots-Tag"]) == (url != "/")
        assert answer["Referrer-Policy"] == "no-referrer"
        assert "default-src 'none'" in answer["Content-Security-Policy"]
    seasons.set_public(league, BY, public=True)
    assert league_url(league) in source(match)
    assert league.page_key not in source("/")
    League.objects.update(featured=True)
    answers = crawl("/")
    for url in (league_url(league), player_url(office.member("A")), match):
        assert "noindex" not in answers[url]["X-Robots-Tag"]
    seasons.set_public(league, BY, public=False)
    assert [client.get(url).status_code for url in (league_url(league), match)] == [404, 404]


def test_a_key_opens_only_its_own_league(office, client):
    other = office.found("AB", "")
    stranger = office.member("A")
    league = office.found("CD", "")
    pending = Member.objects.create(league=league, player=office.player("E"), status="pending")
    for url in (
        f"{league_url(league)}player/{stranger.pk}/",
        player_url(pending),
        f"/league/{other.key}/",
        f"/match/{Match.objects.first().invitation}/",
    ):
        assert client.get(url).status_code == 404, url


def test_unpublished_pairings_are_on_no_page(office, client):
    league = office.found("ABCD", "format=swiss pairings=review")
    assert office.fixtures(round__status="draft")
    for url in (league_url(league), player_url(office.member("A"))):
        assert "No fixtures." in text(url, "fixtures")
    assert client.get(f"{league_url(league)}?round=1").status_code == 404


@pytest.mark.parametrize("name", ['"><script>alert(1)</script>', "%(name)s {0} <img src=x>"])
def test_a_hostile_name_stays_text(office, name):
    league = office.found([name, "B", "C"], "")
    office.finish([name, "B"])
    League.objects.update(name=name, public=True, featured=True)
    for url, answer in crawl("/").items():
        if not url.endswith("record.json"):
            assert name not in answer.content.decode(), url
            assert name in text(url), url
    office.rule_season()
    assert f"Champion {name}" in text(league_url(league))
    assert name not in source(league_url(league))


def test_a_name_cannot_turn_the_text_around_it(office):
    office.found(["A\N{POP DIRECTIONAL ISOLATE}\N{RIGHT-TO-LEFT OVERRIDE}nn", "B"], "")
    assert "<bdi>Ann</bdi>" in source(match_url(Match.objects.get()))
