"""Pictures and their captions, languages, seals and links, as they reach the chats."""

import re
from random import Random

import pytest
from django.utils import translation

from bot.playground import Fault
from bot.ui.buttons import links
from bot.ui.illustrated import fitted
from games.matches.replay import exported
from games.red7 import Record


def test_tables_hands_and_results_are_pictures_whose_captions_keep_the_essentials(club, duel):
    duel()
    before = club.table().photo
    club.say(club.ann, "/play R5")
    prompt = club.last(club.bob)
    assert len({None, before, club.table().photo, prompt.photo}) == 4
    for essential in ("Your turn", "Ann: played", "Highest card", "I7"):
        assert essential in prompt.text
    club.say(club.bob, "/pass", reply_to=prompt)
    assert club.heard(club.group, "wins round 1")[0].photo


def test_a_player_or_a_group_can_choose_text_only(club, duel):
    duel()
    club.say(club.bob, "/settings")
    club.tap(club.bob, "Text only")
    club.post(club.admin, "/settings pictures off")
    club.say(club.ann, "/play R5")
    for message in (club.table(), club.last(club.bob)):
        assert (message.photo, "Ann · 0/40 · 4 in hand" in message.text) == (None, True)
    assert club.last(club.ann).photo


@pytest.mark.parametrize("trouble", ["forbidden", "refused", "failing", "undrawable"])
def test_if_a_picture_cannot_be_sent_the_text_goes(club, duel, monkeypatch, trouble):
    duel()
    faults = {
        "refused": Fault(400, description="Bad Request: IMAGE_PROCESS_FAILED"),
        "failing": Fault(502),
    }
    club.telegram.fault = lambda method, _: (
        faults.get(trouble) if method.endswith(("Photo", "Media")) else None
    )
    if trouble == "forbidden":
        club.group.photos_allowed = club.bob.chat.photos_allowed = False
    if trouble == "undrawable":
        monkeypatch.setattr("bot.red7.board.draw", divmod)
    club.say(club.ann, "/play R5")
    assert "Ann · 0/40" in club.last(club.bob).text
    club.say(club.bob, "/pass")
    assert not club.heard(club.group, "wins round 1")[0].photo
    assert "round 2" in club.table().text


def test_a_long_caption_loses_its_oldest_news_first():
    caption = "\n".join(
        ["<b>Your turn</b>", *(f"{n} " + "&lt;" * 97 for n in range(10, 30)), "Tap"]
    )
    kept = fitted(caption).split("\n")
    assert (kept[0], kept[1][:2], kept[-1], len(kept)) == ("<b>Your turn</b>", "20", "Tap", 12)


def test_each_deal_is_sealed_when_made_and_the_salt_comes_only_at_the_end(club, duel):
    match = duel("target=1")
    seal = match.rounds.get().seal
    club.tap(club.ann, "Details")
    assert seal in club.last(club.ann).text
    assert match.salt not in str(club.telegram.calls) + str(exported(match))
    club.say(club.ann, "/pass")
    club.tap(club.ann, "Why?")
    assert match.salt in club.last(club.ann).text
    written = Record.from_json(exported(club.match))
    assert (written.salt, written.rounds[0].seal, written.replay().over) == (match.salt, seal, True)


def test_the_bot_links_to_its_pages_only_when_they_have_a_public_address(club, duel, monkeypatch):
    match = duel()
    assert match.page_key not in club.table().html
    monkeypatch.setattr(links, "public", True)
    club.say(club.ann, "/play R5")
    assert f"{club.address}/" in club.table().html
    assert match.page_key in club.table().html


def said(language, text):
    with translation.override(language):
        return translation.gettext(text)


def test_a_language_follows_telegram_until_one_is_chosen(club):
    nothing = "You are in no match just now."
    club.ann.language = "nl-BE"
    assert club.say(club.ann, "/games") == said("nl", nothing) != nothing
    club.say(club.ann, "/language Français")
    assert club.say(club.ann, "/games") == said("fr", nothing) != nothing
    assert said("fr", "Show my hand") in str(club.telegram.calls[-3:])
    club.say(club.ann, "/language auto")
    club.ann.language = "tlh"
    assert club.say(club.ann, "/games") == nothing
    assert "en, de, es" in club.say(club.ann, "/language klingon")
    assert "Only a group admin" in club.post(club.ann, "/language fr")


def test_three_people_play_a_match_in_three_languages(club):
    club.ann.language, club.bob.language = "fr", "nl"
    club.post(club.admin, "/language nl")
    club.begin(club.ann, club.bob, club.cat, options="target=8 actions=on")
    random = Random(5)
    while club.match.status == "running":
        mover = club.mover
        message = club.heard(mover, said(mover.language, "Your turn") + " ·")[-1]
        ways_on = [
            each for each in message.buttons if re.match("[dm]:", each.data) and each.text[0] != "‹"
        ]
        club.press(mover, message, random.choice([b for b in ways_on if ":x:" not in b.data]).data)
    for chat, words in (
        (club.ann.chat, ("la partie", "carte la plus haute")),
        (club.bob.chat, ("de partij", "hoogste kaart")),
        (club.cat.chat, ("the match", "highest card")),
        (club.group, ("ronde", "hoogste kaart")),
    ):
        sent = " ".join(str(call.params) for call in club.sends() if call.chat_id == chat.id)
        assert all(word in sent.lower() for word in words)
        assert ("Your turn" in sent) == (chat is club.cat.chat)
        assert club.heard(chat, "🏆")
