"""`doctor --chat`, against a Telegram that is as we assume and against ones that are not."""

from dataclasses import replace

import pytest
from django.core.management import CommandError, call_command

from bot.playground import Fault, api, markup
from bot.playground.protocol import Refusal
from bot.ui.buttons import links
from red7site.doctor import chat
from tests.bot.playground.server import serving


@pytest.fixture
def ann(telegram):
    ann = telegram.add_user("Ann")
    telegram.say(ann, ann.chat, "/start")
    return ann


@pytest.fixture
def examine(telegram, settings, monkeypatch):
    """Gives the faults by subject."""
    monkeypatch.setattr(links, "username", "")
    with serving(telegram) as url:
        sound = {"token": telegram.token, "api_url": f"{url}api", "paced": False}

        def examine(number, **changes):
            found = []
            chat.examine(replace(settings.ENVIRONMENT, **sound | changes), number, found.append)
            return {each.subject: str(each) for each in found if each.remedy}

        yield examine


def test_it_leaves_nothing_behind_and_takes_no_update(examine, telegram, ann):
    waits = [Fault(429)]
    telegram.fault = lambda method, _: waits.pop() if waits and method == "sendPhoto" else None
    pending = len(telegram.pending)
    assert examine(ann.id) == {}
    assert [each.text for each in ann.chat.messages] == ["/start"]
    assert (len(telegram.pending), telegram.newest_poll) == (pending, None)
    assert {"sendPhoto", "editMessageMedia"} < {c.method for c in telegram.calls if c.applied}


def test_a_chat_that_has_not_started_the_bot(examine, telegram):
    for number in (telegram.add_user("Bob").id, 5):
        (fault,) = examine(number).values()
        assert "Open https://t.me/red7bot from that account and press Start" in fault
    assert "Mend the token" in examine(5, token="1:wrong")["chat"]
    with pytest.raises(CommandError, match="not a name or a group"):
        call_command("doctor", "--chat", "@ann")


@pytest.mark.parametrize(
    ("method", "holding", "failed"),
    [
        ("sendPhoto", "", {"photo"}),
        ("editMessageMedia", "", {"media", "missing"}),
        ("editMessageCaption", "🃏", {"caption"}),
        ("editMessageReplyMarkup", "doctor7", {"buttons"}),
        ("editMessageText", "<blockquote", {"text"}),
        ("editMessageText", "<tg-time", {"time"}),
        ("editMessageText", "tg://user", {"mention"}),
        ("editMessageText", "web_app", {"app"}),
        ("sendDocument", "", {"file"}),
        ("sendMessage", "allow_sending_without_reply", {"reply"}),
        ("deleteMessage", "", {"delete", "chat"}),
    ],
)
def test_a_refused_feature_is_named(examine, telegram, ann, method, holding, failed):
    def fault(called, params):
        return Fault(400, "no such thing") if called == method and holding in str(params) else None

    telegram.fault = fault
    faults = examine(ann.id)
    assert faults.keys() == failed
    assert all("such thing" in text for subject, text in faults.items() if subject != "chat")
    assert len(ann.chat.messages) == 1 or method == "deleteMessage"


def test_other_words_and_a_feature_that_is_ignored(examine, ann, monkeypatch):
    edit = api.METHODS["editmessagetext"]

    def reworded(*call):
        try:
            return edit(*call)
        except Refusal:
            raise Refusal("nope") from None

    monkeypatch.setitem(api.METHODS, "editmessagetext", reworded)
    entity = markup._entity
    monkeypatch.setattr(markup, "_entity", lambda *tag: None if "tg-time" in tag else entity(*tag))
    faults = examine(ann.id)
    assert faults.keys() == {"unchanged", "form", "missing", "time"}
    assert "without date_time" in faults["time"]
    assert "A player who deletes their hand" in faults["missing"]


def test_a_lost_answer_is_not_taken_for_a_broken_assumption(examine, telegram, ann):
    telegram.fault = lambda method, _: Fault(502) if method == "sendDocument" else None
    assert "Check the network" in examine(ann.id)["file"]
