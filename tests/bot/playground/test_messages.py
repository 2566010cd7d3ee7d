import time

import pytest
from telegram import InlineKeyboardButton as Key
from telegram import InlineKeyboardMarkup as Keyboard
from telegram import ReplyKeyboardMarkup, ReplyParameters, WebAppInfo
from telegram.error import BadRequest, ChatMigrated, Forbidden

from bot.playground.chats import Button


def refused(text, error=BadRequest):
    return pytest.raises(error, match=f"(?i){text}")


def keys(rows, columns, data="x"):
    return Keyboard([[Key("k", callback_data=data)] * columns] * rows)


def test_a_sent_message_shows_in_its_chat(bot, ann):
    markup = Keyboard([[Key("Go", callback_data="7"), Key("Web", url="https://example.org")]])
    bot.send_message(ann.id, "<b>12</b>", "HTML", reply_markup=markup, disable_notification=True)
    message = ann.chat.messages[-1]
    assert (message.text, message.html) == ("12", "<b>12</b>")
    assert message.from_bot
    assert message.silent
    assert message.buttons == [Button("Go", "7"), Button("Web", url="https://example.org")]


@pytest.mark.parametrize(
    "html",
    [
        "🟥 <b>bold <i>both</i></b> &lt;&amp;&gt;",
        "<blockquote expandable>more</blockquote>",
        '<tg-time unix="1800000000" format="r">soon</tg-time>',
        '<a href="tg://user?id={ann}">Ann</a>',
        '<a href="https://example.org/">site</a> <code>/x</code>',
    ],
)
def test_markup_survives_the_round_trip(bot, ann, html):
    html = html.format(ann=ann.id)
    assert bot.send_message(ann.id, html, "HTML").text_html == html


def test_trimming_keeps_entities_in_place(bot, ann):
    assert bot.send_message(ann.id, "\n a <b>b </b>", "HTML").text_html == "a <b>b</b>"


@pytest.mark.parametrize(
    ("html", "error"),
    [
        ("1 < 2", 'can\'t parse entities: unsupported start tag "" at byte offset 2'),
        ("a<br>b", 'unsupported start tag "br"'),
        ("<b>a", "can't find end tag"),
        ("<b", "unclosed start tag"),
        ("a</b>", "unexpected end tag"),
        ("<b><i>a</b></i>", "unmatched end tag"),
        ("<span>a</span>", "tg-spoiler"),
        ('<tg-time unix="1" format="x">a</tg-time>', "date format"),
        ("<b> </b>", "message text is empty"),
        pytest.param("a" * 4097, "message is too long", id="code points"),
        pytest.param("a" + "<b></b>" * 5000, "text is too long", id="raw bytes"),
        pytest.param("<b>a</b>" * 101, "entities_too_long", id="entities"),
    ],
)
def test_bad_text_is_refused(bot, ann, html, error):
    with refused(error):
        bot.send_message(ann.id, html, "HTML")


def test_the_largest_text_and_keyboard_pass(bot, ann):
    bot.send_message(ann.id, f"<b>{'🟥' * 4096}</b>", "HTML", reply_markup=keys(20, 5, "é" * 32))
    assert len(ann.chat.messages[-1].buttons) == 100


@pytest.mark.parametrize(
    ("markup", "error"),
    [
        (keys(1, 9), "reply markup is too long"),
        (keys(101, 1), "reply markup is too long"),
        (keys(1, 1, "é" * 33), "button_data_invalid"),
        (Keyboard([[Key("k")]]), "can't parse inline keyboard button"),
        (Keyboard([[Key("k", url="javascript:1")]]), "wrong http url"),
    ],
)
def test_a_bad_keyboard_is_refused(bot, ann, markup, error):
    with refused(error):
        bot.send_message(ann.id, "a", reply_markup=markup)


def test_strangers_cannot_be_written_to(bot, telegram):
    with refused("bot can't initiate conversation with a user", Forbidden):
        bot.send_message(telegram.add_user("Bo").id, "a")
    with refused("chat not found"):
        bot.send_message(42, "a")


@pytest.mark.parametrize(
    ("act", "error"),
    [("block", "bot was blocked by the user"), ("delete_account", "user is deactivated")],
)
def test_a_user_can_become_unreachable(bot, telegram, ann, act, error):
    getattr(telegram, act)(ann)
    with refused(error, Forbidden):
        bot.send_message(ann.id, "a")


@pytest.mark.parametrize(
    ("act", "kind", "error"),
    [
        (lambda t, chat, by: t.remove_bot(chat, by), Forbidden, "kicked from the group chat"),
        (lambda t, chat, by: t.delete_group(chat), Forbidden, "the group chat was deleted"),
        (lambda t, chat, by: t.mute_bot(chat, by), BadRequest, "not enough rights to send text"),
        (lambda t, chat, by: t.upgrade(chat), ChatMigrated, "new chat id: -1002"),
    ],
)
def test_a_group_can_become_unreachable(bot, telegram, ann, group, act, kind, error):
    act(telegram, group, ann)
    with refused(error, kind):
        bot.send_message(group.id, "a")


def test_a_new_group_lacks_the_bot(bot, telegram, ann):
    with refused("bot is not a member of the supergroup chat", Forbidden):
        bot.send_message(telegram.add_group("New", [ann], supergroup=True).id, "a")


def test_a_reply_to_a_missing_message_needs_leave(bot, ann):
    with refused("message to be replied not found"):
        bot.send_message(ann.id, "a", reply_parameters=ReplyParameters(99))
    lenient = ReplyParameters(99, allow_sending_without_reply=True)
    assert bot.send_message(ann.id, "a", reply_parameters=lenient).reply_to_message is None


def test_a_topic_takes_messages_only_while_open(bot, telegram, forum):
    topic = telegram.open_topic(forum)
    assert bot.send_message(forum.id, "a", message_thread_id=topic).is_topic_message
    telegram.close_topic(forum, topic)
    with refused("topic_closed"):
        bot.send_message(forum.id, "a", message_thread_id=topic)
    telegram.delete_topic(forum, topic)
    with refused("message thread not found"):
        bot.send_message(forum.id, "a", message_thread_id=topic)


def test_an_edit_without_a_keyboard_removes_it(bot, ann):
    sent = bot.send_message(ann.id, "a", reply_markup=keys(1, 1))
    bot.edit_message_text("b", ann.id, sent.id)
    assert (ann.chat.messages[-1].text, ann.chat.messages[-1].rows) == ("b", [])


def test_an_edit_must_change_something(bot, ann):
    sent = bot.send_message(ann.id, "a")
    bot.edit_message_reply_markup(ann.id, sent.id, reply_markup=keys(1, 1))
    with refused("message is not modified"):
        bot.edit_message_text("a", ann.id, sent.id, reply_markup=keys(1, 1))


def test_some_messages_cannot_be_edited(bot, ann):
    with_keys = bot.send_message(ann.id, "a", reply_markup=ReplyKeyboardMarkup([["k"]]))
    for number, error in [
        (99, "message to edit not found"),
        (ann.chat.messages[0].id, "message can't be edited"),
        (with_keys.id, "message can't be edited"),
        (bot.send_document(ann.id, b"1").id, "there is no text in the message to edit"),
    ]:
        with refused(error):
            bot.edit_message_text("b", ann.id, number)


def test_deleting_works_once_and_for_two_days(bot, ann, time_machine):
    first, second = bot.send_message(ann.id, "a"), bot.send_message(ann.id, "b")
    bot.delete_message(ann.id, first.id)
    with refused("message to delete not found"):
        bot.delete_message(ann.id, first.id)
    time_machine.move_to(time.time() + 49 * 3600)
    with refused("message can't be deleted"):
        bot.delete_message(ann.id, second.id)


def test_a_document_keeps_its_name_and_bytes(bot, ann):
    bot.send_document(ann.id, b"\x00\xff", "c" * 1024, filename="games.csv")
    assert ann.chat.messages[-1].document == ("games.csv", b"\x00\xff")


def test_a_long_caption_is_refused(bot, ann):
    with refused("message caption is too long"):
        bot.send_document(ann.id, b"1", "c" * 1025)


def test_a_tap_is_answered_once(bot, telegram, ann):
    tap = telegram.tap(ann, ann.chat.messages[0], "x")
    bot.answer_callback_query(tap.id, "No", show_alert=True, url="t.me/red7bot?start=a")
    assert (tap.answered, tap.text, tap.alert) == (True, "No", True)
    assert tap.url == "t.me/red7bot?start=a"
    with refused("query is too old"):
        bot.answer_callback_query(tap.id)


@pytest.mark.parametrize(
    ("delay", "answer", "error"),
    [
        (16, {}, "query is too old"),
        (0, {"text": "a" * 201}, "message_too_long"),
        (0, {"url": "https://example.org"}, "url_invalid"),
    ],
)
def test_a_late_or_bad_answer_is_refused(bot, telegram, ann, time_machine, delay, answer, error):
    tap = telegram.tap(ann, ann.chat.messages[0], "x")
    time_machine.move_to(time.time() + delay)
    with refused(error):
        bot.answer_callback_query(tap.id, **answer)


def test_membership_follows_what_people_do(bot, telegram, ann):
    bo, cy = telegram.add_user("Bo"), telegram.add_user("Cy")
    chat = telegram.add_group("Club", [ann, bo, cy], admins=[ann])
    telegram.add_bot(chat, ann)
    chat.admins.add(bo.id)
    telegram.leave(cy, chat, banned=True)
    statuses = [bot.get_chat_member(chat.id, user.id).status for user in (ann, bo, cy)]
    assert statuses == ["creator", "administrator", "kicked"]
    assert [admin.user.id for admin in bot.get_chat_administrators(chat.id)] == [ann.id, bo.id]


def test_a_mini_app_needs_https_or_loopback(bot, ann):
    def send(url):
        key = Key("Open", web_app=WebAppInfo(url))
        bot.send_message(ann.id, "a", reply_markup=Keyboard([[key]]))
        return ann.chat.messages[-1].buttons[0].app

    for url in ("https://example.org/app/?match=1", "http://127.0.0.1:8000/app/"):
        assert send(url) == url
    for url in ("http://example.org/app/", "http://localhost.example.org/", "tg://app"):
        with refused("only https"):
            send(url)
