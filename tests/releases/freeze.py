"""Stores a club in mid-play as this version's fixture. docs/contributing.md says when to run it."""

import json
from importlib.metadata import version
from pathlib import Path

from django.db import connection

from bot.playground import Fault, photos
from bot.playground.storage import save_playground
from games.matches.models import Match
from games.matches.replay import exported
from games.notices.services import waiting
from red7site.backups import archive
from tests.bot.words.conftest import auction, deal, opening  # noqa: F401
from tests.releases import dumps


def test_freeze(club, duel, opening):  # noqa: F811
    folder = Path(__file__).with_name(version("red7-telegram")) / connection.vendor
    folder.mkdir(parents=True)
    words, cards = opening(), duel("target=10")
    club.league(club.friends, "scoring=basic")
    for match in Match.objects.exclude(league_name="").order_by("pk")[:3]:
        if match.mover:
            club.say(club.telegram.users[match.mover.telegram_id], f"/pass {match}")
    club.say(club.ann, f"/play R5 {cards}")
    club.say(club.bob, f"/hand {cards}")
    club.say(club.bob, "good luck, friend", reply_to=club.last(club.bob))
    club.say(club.ann, f"/word {words} H8 across FOUET")
    club.say(club.cat, "/settings zone Lisbon")
    club.say(club.dan, "/language fr")

    club.telegram.fault = lambda method, _: (
        Fault(429, retry_after=600) if method.startswith("send") else None
    )
    club.telegram.say(club.cat, club.cat.chat, "/games")
    club.telegram.say(club.dan, club.group, f"/table@red7bot {cards}")
    club.until(lambda: waiting().filter(error__contains="600").count() == 2)
    club.stop()

    for chat in club.telegram.chats.values():
        for message in chat.messages:
            message.photo = message.photo and photos.blank(photos.dimensions(message.photo))
    save_playground(club.telegram, folder / "telegram.json")
    (folder / "database.sql").write_text(dumps.dump(), encoding="utf-8")
    with (folder / "backup.gz").open("wb") as file:
        archive.write(file)
    records = (json.dumps(exported(match)) + "\n" for match in Match.objects.order_by("pk"))
    (folder / "records.jsonl").write_text("".join(records))
