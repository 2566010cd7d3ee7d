import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from telegram.error import BadRequest, Conflict


def texts(updates):
    return [update.effective_message.text for update in updates]


def test_updates_come_again_until_confirmed(bot, telegram, ann):
    for text in "abc":
        telegram.say(ann, ann.chat, text)
    first, _ = bot.get_updates(limit=2)
    assert texts(bot.get_updates(first.update_id + 1)) == ["b", "c"]
    assert texts(bot.get_updates(-1)) == ["c"]
    assert len(telegram.pending) == 1


def test_a_long_poll_wakes_for_an_update(bot, telegram, ann):
    threading.Timer(0.05, telegram.say, (ann, ann.chat, "a")).start()
    started = time.monotonic()
    assert texts(bot.get_updates(timeout=20)) == ["a"]
    assert time.monotonic() - started < 10


def test_a_second_poller_ends_the_first(bot, telegram, http):
    polling = threading.Event()
    telegram.fault = lambda method, params: polling.set()
    with ThreadPoolExecutor() as pool:
        older = pool.submit(http.post, "api/bot1:playground/getUpdates", json={"timeout": 4})
        assert polling.wait(4)
        bot.get_updates()
    assert older.result().json()["description"].startswith("Conflict: terminated by other")


def test_closing_ends_a_long_poll(bot, telegram):
    threading.Timer(0.05, telegram.close).start()
    started = time.monotonic()
    assert bot.get_updates(timeout=20) == ()
    assert time.monotonic() - started < 10


def test_a_webhook_shuts_out_polling(bot, telegram):
    bot.set_webhook("https://example.org/hook", secret_token="123")
    assert telegram.webhook == (bot.get_webhook_info().url, "123")
    with pytest.raises(Conflict, match="webhook is active"):
        bot.get_updates()
    bot.delete_webhook()
    assert bot.get_updates() == ()


@pytest.mark.parametrize(
    ("url", "secret", "error"),
    [
        ("http://example.org", "a", "https url"),
        ("https://example.org:8000", "a", "ports"),
        ("https://example.org", "a b", "unallowed characters"),
    ],
)
def test_a_bad_webhook_is_refused(bot, url, secret, error):
    with pytest.raises(BadRequest, match=f"(?i){error}"):
        bot.set_webhook(url, secret_token=secret)


@pytest.mark.parametrize(("seconds", "left"), [(140, 2), (151, 1), (24 * 3600 + 1, 0)])
def test_taps_expire_before_messages(bot, telegram, ann, time_machine, seconds, left):
    telegram.tap(ann, telegram.say(ann, ann.chat, "a"), "x")
    time_machine.move_to(time.time() + seconds)
    assert len(bot.get_updates()) == left


def test_the_subscription_is_remembered(bot, telegram, ann):
    bot.get_updates(allowed_updates=["edited_message"])
    bot.get_updates()
    telegram.edit(telegram.say(ann, ann.chat, "a"), "b")
    assert [update.edited_message.text for update in bot.get_updates()] == ["b"]


def test_a_repeated_update_passes_the_offset_once(bot, telegram, ann):
    offset = telegram.push(telegram.updates[0])["update_id"] + 1
    assert texts(bot.get_updates(offset)) == ["/start"]
    assert bot.get_updates(offset) == ()


@pytest.mark.parametrize(
    ("text", "situation", "heard"),
    [
        ("/new@Red7Bot", None, True),
        ("/new@otherbot", "posted", False),
        ("/new", None, False),
        ("/new", "posted", True),
        ("try /new", "posted", False),
        ("hello", "reply", True),
        ("hello", "admin", True),
    ],
)
def test_privacy_mode_decides_what_the_bot_hears(bot, telegram, ann, group, text, situation, heard):
    if situation in ("posted", "reply"):
        bot.send_message(group.id, "a")
    if situation == "admin":
        group.admins.add(telegram.bot.id)
    telegram.say(ann, group, text, reply_to=group.messages[-1] if situation == "reply" else None)
    assert texts(bot.get_updates()) == [text] * heard


@pytest.mark.parametrize(("kind", "placeholder"), [("admin", 1087968824), ("channel", 136817688)])
def test_an_anonymous_sender_is_a_placeholder(bot, telegram, ann, group, kind, placeholder):
    telegram.say(ann, group, "/new@red7bot", sender_chat=kind)
    (update,) = bot.get_updates()
    assert update.message.from_user.id == placeholder
    assert (update.message.sender_chat.id == group.id) == (kind == "admin")


def test_an_ordinary_reply_has_a_thread_but_no_topic(bot, telegram, ann, forum):
    sent = bot.send_message(forum.id, "a")
    telegram.say(ann, forum, "b", reply_to=forum.messages[-1])
    reply = bot.get_updates()[-1].message
    assert (reply.message_thread_id, reply.is_topic_message) == (sent.id, None)


def test_a_tap_on_a_deleted_message_finds_it_inaccessible(bot, telegram, ann):
    message = ann.chat.messages[0]
    telegram.delete_message(message)
    telegram.tap(ann, message, "forged")
    query = bot.get_updates()[0].callback_query
    assert (query.data, query.message.is_accessible) == ("forged", False)


def test_deep_links_arrive_as_start_commands(bot, telegram, ann):
    telegram.add_group("Club", [ann])
    telegram.open_link(ann, "https://t.me/red7bot?start=a")
    telegram.open_link(ann, "https://t.me/red7bot?startgroup=b")
    private, added, _, in_group = bot.get_updates()
    assert texts([private, in_group]) == ["/start a", "/start@red7bot b"]
    assert added.my_chat_member.new_chat_member.status == "member"


def test_an_overlong_deep_link_does_not_open(telegram, ann):
    with pytest.raises(ValueError, match="Not a valid deep link"):
        telegram.open_link(ann, f"https://t.me/red7bot?start={'a' * 65}")


def test_the_bot_learns_of_its_own_status(bot, telegram, ann, group):
    telegram.mute_bot(group, ann)
    telegram.block(ann)
    changes = [update.my_chat_member for update in bot.get_updates()]
    assert [change.new_chat_member.status for change in changes] == ["restricted", "kicked"]


def test_an_upgrade_signals_in_the_order_asked(bot, telegram, group):
    new = telegram.upgrade(group, signals=("from", "to"))
    first, second = (update.message for update in bot.get_updates())
    assert (first.chat_id, first.migrate_from_chat_id) == (new.id, group.id)
    assert (second.chat_id, second.migrate_to_chat_id) == (group.id, new.id)
