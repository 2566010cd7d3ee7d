"""Many visitors at once: what they cost, and that each is answered truly."""

import asyncio
import re
import threading
from collections import Counter

import aiohttp
import httpx
import pytest

from games.pages import leagues, matches
from red7site.asgi import LARGEST_BODY
from red7site.web import lanes
from tests.games.pages.site import league_url, match_url


def visit(club, paths, **headers):
    """All at once. Gives each status and text."""

    async def get(session, path):
        async with session.get(club.address + path, headers=headers) as response:
            return response.status, await response.text()

    async def everyone():
        async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
            return await asyncio.gather(*(get(session, path) for path in paths))

    return asyncio.run(everyone())


@pytest.fixture
def counted(monkeypatch):
    calls = Counter()

    def count(module, name):
        def counting(*arguments, real=getattr(module, name)):  # noqa: B008
            calls[name] += 1
            return real(*arguments)

        monkeypatch.setattr(module, name, counting)
        return calls

    return count


def test_two_hundred_spectators_share_one_drawing_and_none_is_left_behind(club, duel, counted):
    url, calls = match_url(duel()), counted(matches, "context")
    (first,) = set(visit(club, [url] * 200))
    poll = url + re.search('data-poll="([^"]*)"', first[1])[1]
    drawn = calls["context"]
    assert (first[0], drawn <= 2) == (200, True)
    assert set(visit(club, [poll] * 200)) == {(204, "")}
    assert calls["context"] == drawn
    club.say(club.ann, "/play R5")
    (after,) = set(visit(club, [poll] * 200))
    assert (after[0], "Bob</bdi> to play" in after[1]) == (200, True)
    assert calls["context"] <= drawn + 2
    assert 'lang="fr"' in visit(club, [poll], **{"Accept-Language": "fr-BE"})[0][1]
    assert visit(club, [url], Host="elsewhere.localhost")[0][0] == 400


def test_a_crowd_waits_its_turn_and_holds_up_neither_play_nor_the_admin(club, monkeypatch):
    url = league_url(club.league([club.ann, club.bob]))
    drawing, done, context = [], threading.Event(), leagues.context

    def slowly(*arguments):
        drawing.append(arguments)
        assert done.wait(60)
        return context(*arguments)

    monkeypatch.setattr(leagues, "context", slowly)
    monkeypatch.setattr(lanes, "MOST_WAITING", 5)
    monkeypatch.setattr(lanes, "LONGEST_WAIT", 90)
    monkeypatch.setattr(lanes, "LONGEST_REST", 0)
    answers = []

    def one(number):
        answers.extend(visit(club, [f"{url}?visitor={number}"]))

    visitors = [threading.Thread(target=one, args=[number]) for number in range(20)]
    try:
        visitors[0].start()
        club.until(lambda: drawing)
        for each in visitors[1:]:
            each.start()
        club.until(lambda: len(answers) == 14)
        assert club.say(club.ann, "/games")
        others = visit(club, ["/admin/login/", "/healthz", "/static/pages/base.css"])
        assert ([status for status, _text in others], len(drawing)) == ([200] * 3, 1)
    finally:
        done.set()
    for each in visitors:
        each.join()
    assert Counter(status for status, _text in answers) == {200: 6, 503: 14}


def test_a_body_that_does_not_say_its_length_is_held_to_the_limit_too(club):
    def parts(size):
        yield b"x" * size
        yield b"x"

    for size, status in ((LARGEST_BODY, 413), (9, 403)):
        sent = httpx.post(f"{club.address}/admin/login/", content=parts(size), trust_env=False)
        assert sent.status_code == status
