import time

import pytest
from telegram.error import BadRequest, Forbidden, NetworkError, RetryAfter, TimedOut

from bot.playground import Fault
from bot.playground.traffic import Allowance

# The client warns whenever it builds a RetryAfter.
pytestmark = pytest.mark.filterwarnings("ignore::telegram.warnings.PTBDeprecationWarning")


@pytest.mark.parametrize(
    ("fault", "error", "text"),
    [
        (Fault(status=429, retry_after=3), RetryAfter, "Retry in 3"),
        (Fault(status=502), NetworkError, "Bad Gateway"),
        (Fault(status=400, description="chat not found"), BadRequest, "^Chat not found"),
        (Fault(status=403, description="Forbidden: no"), Forbidden, "^Forbidden: no"),
    ],
)
def test_a_fault_replaces_the_call(bot, telegram, ann, fault, error, text):
    telegram.fault = lambda method, params: fault if params["chat_id"] == ann.id else None
    with pytest.raises(error, match=text):
        bot.send_message(ann.id, "a")
    (call,) = telegram.calls
    assert (call.method, call.chat_id) == ("sendMessage", ann.id)
    assert (call.status, call.applied) == (fault.status, False)


@pytest.mark.parametrize("applied", [True, False])
def test_a_call_that_hangs_may_have_taken_effect(bot, telegram, ann, applied):
    telegram.fault = lambda method, params: Fault(hang=30, applied=applied)
    with pytest.raises(TimedOut):
        bot.send_message(ann.id, "a", read_timeout=0.3)
    telegram.close()
    assert [(call.status, call.applied) for call in telegram.calls] == [(None, applied)]
    assert ann.chat.messages[-1].from_bot == applied


def test_sends_and_edits_share_one_allowance(bot, telegram, ann):
    telegram.limits = True
    sent = [bot.send_message(ann.id, text) for text in "abc"]
    with pytest.raises(RetryAfter):
        bot.edit_message_text("d", ann.id, sent[0].id)
    assert telegram.exceeded == 1


@pytest.mark.parametrize(
    ("chats", "gap", "passed", "wait"),
    [("private", 0, 3, 3), ("group", 1, 20, 40), ("many", 0, 30, 1)],
)
def test_each_rate_has_its_own_window(telegram, ann, group, monkeypatch, chats, gap, passed, wait):
    allowance, waits = Allowance(), []
    with monkeypatch.context() as patch:
        patch.setattr(time, "monotonic", lambda: len(waits) * gap)
        for _ in range(passed + 1):
            chat = {"private": ann.chat, "group": group}.get(chats) or telegram.add_user("Bo").chat
            waits.append(allowance.take(chat))
    assert waits == [0] * passed + [wait]


@pytest.mark.parametrize(
    ("path", "body", "status"),
    [
        ("1:playground/getme", b"", 200),
        ("1:wrong/getMe", b"", 401),
        ("1:playground/sendDice", b"", 404),
        ("1:playground/sendMessage", b"{", 400),
        ("1:playground/getUpdates", b'{"offset": "x"}', 400),
        ("1:playground/setMyCommands", b'{"commands": [1]}', 400),
        ("1:playground/setMyCommands", b'{"commands": [{"command": "New"}]}', 400),
        ("1:playground/setMyCommands", b'{"commands": [{"command": "new"}]}', 400),
        ("1:playground/setMyCommands", b'{"language_code": "eng"}', 400),
    ],
)
def test_a_raw_call_gets_its_status(http, path, body, status):
    headers = {"Content-Type": "application/json"}
    response = http.post(f"api/bot{path}", content=body, headers=headers)
    assert (response.status_code, response.json()["ok"]) == (status, status == 200)


@pytest.mark.parametrize(("name", "limit"), [("description", 512), ("short_description", 120)])
def test_descriptions_are_kept_up_to_their_limit(bot, telegram, name, limit):
    describe = getattr(bot, f"set_my_{name}")
    describe("a" * limit, "de")
    with pytest.raises(BadRequest):
        describe("a" * (limit + 1), "de")
    assert getattr(telegram, f"{name}s") == {"de": "a" * limit}
