import asyncio
import re
from datetime import datetime

import pytest
from django.utils import translation

from bot.playground.traffic import Fault
from bot.screens import profile
from games.common import locales
from games.players import languages, zones
from games.players.models import Player


@pytest.mark.parametrize(
    ("language", "tags"),
    [
        ("pt-br", "pt pt-BR pt-PT"),
        ("es", "es-419"),
        ("de", "de-AT"),
        ("fr", "fr-CA"),
        ("nl", "nl_BE"),
    ],
)
def test_a_regional_code_chooses_its_language(language, tags):
    assert {languages.nearest(tag) for tag in tags.split()} == {language}


def test_a_language_is_named_in_any_other():
    assert [*map(languages.named, ["немецкий", "portugues", "Frans"])] == ["de", "pt-br", "fr"]


def test_dates_lists_and_numbers_follow_the_language():
    at = datetime.fromisoformat("2027-04-05 20:30Z")
    with translation.override("fr"):
        assert (locales.moment(at, "MMMEd"), locales.number(1.5)) == ("lun. 5 avr., 20:30", "1,5")
    with translation.override("ru"):
        assert locales.day(at, "MMMMd") == "5 апреля"
    with translation.override("es"):
        assert locales.listed(["Ana", "Bea", "Eva"]) == "Ana, Bea y Eva"


def test_places_are_known_by_their_names_in_our_languages():
    names = "Москва", "Moskau", "Moscú", "Moscou", "Германия", "Alemanha", "Мюнхен"
    found = [zones.meant(name)[0].zone for name in names]
    assert found == ["Europe/Moscow"] * 4 + ["Europe/Berlin"] * 3


def test_someone_whose_language_we_lack_is_offered_ours_once_and_keeps_their_invitation(club):
    club.say(club.ann, "/new")
    link = re.search(r"https://t\.me/\S+", club.last(club.ann).text)[0]
    club.bob.language = "tlh"
    club.open(club.bob, link)
    assert club.match.seats.count() == 2
    club.say(club.bob, "/start")
    assert len(club.heard(club.bob, "your language")) == 1
    assert not club.heard(club.ann, "your language")
    club.tap(club.bob, "Français")
    assert Player.objects.get(telegram_id=club.bob.id).speaks == "fr"
    assert "Vos mains" in club.last(club.bob).text


@pytest.mark.parametrize(
    ("typed", "steps"),
    [
        ("ich spiele die rote 5", ["play R5"]),
        ("играю оранжевую 6, потом сброс красную 5", ["play O6", "discard R5"]),
        ("пас", ["pass"]),
        ("Je passe.", ["pass"]),
    ],
)
def test_a_turn_in_ones_own_words_is_played_after_a_question(club, duel, typed, steps):
    duel()
    club.say(club.ann, typed)
    assert club.steps() == []
    club.tap(club.ann, club.labels(club.ann)[0])
    assert club.steps()[: len(steps)] == steps


def test_russian_is_quoted_as_it_was_typed_and_its_country_named_in_it(club):
    club.ann.language = "ru"
    assert "Moscow, Россия" in club.say(club.ann, "/settings zone Москва")
    assert "«в 99 утра»" in club.say(club.ann, "/now в 99 утра")


class TestProfile:
    @pytest.fixture
    def start(self, club):
        if own := club.service._introduction:
            club.until(own.done)
        club.telegram.descriptions.clear()
        club.telegram.short_descriptions.clear()

        def start():
            """Gives the calls that set a description."""
            before = len(club.telegram.calls)
            asyncio.run_coroutine_threadsafe(profile.publish(club.service.bot), club._loop).result()
            calls = club.telegram.calls[before:]
            return [call for call in calls if re.fullmatch("setMy.*Description", call.method)]

        return start

    def test_it_is_set_once_in_each_language_despite_passing_faults(self, club, start):
        waits = [Fault(429, retry_after=1), Fault(502)]
        club.telegram.fault = lambda method, _params: (
            waits.pop() if waits and method == "setMyDescription" else None
        )
        start()
        assert {"", "pt", "ru"} <= club.telegram.descriptions.keys()
        assert "jeu de cartes" in club.telegram.short_descriptions["fr"]
        assert "join" in str(club.telegram.commands["all_group_chats", "pt"])
        assert "hand" in str(club.telegram.commands["all_private_chats", ""])
        assert start() == []

    def test_a_hosts_own_description_is_kept_and_shown_to_all(self, club, start):
        club.telegram.short_descriptions[""] = "Written before"
        start()
        club.telegram.descriptions[""] = "Written after"
        start()
        assert club.telegram.short_descriptions == {"": "Written before"}
        assert set(club.telegram.descriptions.values()) == {"Written after", ""}
