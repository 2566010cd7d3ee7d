import json
from io import BytesIO

import pytest
from PIL import Image
from telegram import InputMediaPhoto, ReplyParameters
from telegram.error import RetryAfter

from bot.playground import load_playground, save_playground
from bot.playground.photos import MAX_BYTES, dimensions
from bot.playground.storage import PHOTOS_KEPT
from tests.bot.playground.test_messages import keys, refused


def png(width=40, height=30):
    file = BytesIO()
    Image.new("1", (width, height)).save(file, "PNG")
    return file.getvalue()


def test_a_photo_takes_what_a_message_takes(bot, telegram, ann, forum):
    topic = telegram.open_topic(forum)
    asked = telegram.say(ann, forum, "?", topic=topic)
    sent = bot.send_photo(
        forum.id,
        png(),
        "<b>12</b>",
        parse_mode="HTML",
        reply_markup=keys(1, 2),
        message_thread_id=topic,
        reply_parameters=ReplyParameters(asked.id),
        disable_notification=True,
    )
    assert (sent.text, sent.caption_html, sent.photo[0].width) == (None, "<b>12</b>", 40)
    message = forum.messages[-1]
    assert (message.photo, message.text, len(message.buttons)) == (png(), "12", 2)
    assert (message.topic, message.reply_to, message.silent) == (topic, asked, True)


def test_a_reply_quotes_the_caption(bot, telegram, ann):
    bot.send_photo(ann.id, png(), "#12")
    telegram.say(ann, ann.chat, "/pass", reply_to=ann.chat.messages[-1])
    quoted = bot.get_updates()[0].message.reply_to_message
    assert (quoted.text, quoted.caption, len(quoted.photo)) == (None, "#12", 1)


def test_a_caption_is_counted_in_code_points_after_its_markup(bot, ann):
    bot.send_photo(ann.id, png(), f"<b>{'🤖' * 1024}</b>", parse_mode="HTML")
    with refused("caption is too long"):
        bot.send_photo(ann.id, png(), "a" * 1025)


@pytest.mark.parametrize(
    ("photo", "reason"),
    [
        (lambda: png(5001, 5000), "PHOTO_INVALID_DIMENSIONS"),
        (lambda: png(10, 201), "PHOTO_INVALID_DIMENSIONS"),
        (lambda: png() + bytes(MAX_BYTES), "too big"),
        (lambda: b"no picture", "IMAGE_PROCESS_FAILED"),
        (lambda: "some-file-id", "wrong file identifier"),
    ],
)
def test_a_bad_photo_is_refused(bot, ann, photo, reason):
    with refused(reason):
        bot.send_photo(ann.id, photo())


def test_a_chat_can_forbid_photos(bot, group):
    group.photos_allowed = False
    sent = bot.send_message(group.id, "a")
    with refused("not enough rights to send photos to the chat"):
        bot.send_photo(group.id, png())
    with refused("not enough rights to send photos to the chat"):
        bot.edit_message_media(InputMediaPhoto(png()), group.id, sent.id)


def test_a_text_can_become_a_photo_but_not_the_reverse(bot, ann):
    sent = bot.send_message(ann.id, "a")
    with refused("there is no caption in the message to edit"):
        bot.edit_message_caption(ann.id, sent.id, caption="b")
    media = InputMediaPhoto(png(), "<i>b</i>", "HTML")
    bot.edit_message_media(media, ann.id, sent.id, reply_markup=keys(1, 1))
    message = ann.chat.messages[-1]
    assert (message.photo, message.text, len(message.buttons)) == (png(), "b", 1)
    with refused("there is no text in the message to edit"):
        bot.edit_message_text("c", ann.id, sent.id)


def test_an_edit_must_change_the_photo_or_its_caption(bot, ann):
    sent = bot.send_photo(ann.id, png(), "a")
    with refused("message is not modified"):
        bot.edit_message_media(InputMediaPhoto(png(), "a"), ann.id, sent.id)
    with refused("message is not modified"):
        bot.edit_message_caption(ann.id, sent.id, caption="a")
    bot.edit_message_media(InputMediaPhoto(png(50), "a"), ann.id, sent.id)
    bot.edit_message_caption(ann.id, sent.id, caption="b")
    assert (ann.chat.messages[-1].photo, ann.chat.messages[-1].text) == (png(50), "b")


@pytest.mark.filterwarnings("ignore::telegram.warnings.PTBDeprecationWarning")
def test_photos_count_in_the_allowance(bot, telegram, ann):
    telegram.limits = True
    sent = bot.send_photo(ann.id, png())
    bot.edit_message_media(InputMediaPhoto(png(50)), ann.id, sent.id)
    bot.edit_message_caption(ann.id, sent.id, caption="b")
    with pytest.raises(RetryAfter):
        bot.send_photo(ann.id, png())


def test_the_log_has_captions_but_no_pictures(bot, telegram, ann):
    sent = bot.send_photo(ann.id, png(), "one")
    bot.edit_message_media(InputMediaPhoto(png(), "two"), ann.id, sent.id)
    assert [call.text for call in telegram.calls] == ["one", "two"]
    for call in telegram.calls:
        assert f"<{len(png())} bytes>" in json.dumps(call.params)


def test_the_page_gets_a_photo_and_sees_it_change(bot, http, ann):
    def shown():
        return http.get("state").json()["chats"][0]["messages"][-1]["photo"]

    sent = bot.send_photo(ann.id, png())
    before = shown()
    bot.edit_message_media(InputMediaPhoto(png(50)), ann.id, sent.id)
    assert (before["width"], before["height"]) == (40, 30)
    assert shown()["version"] != before["version"]
    assert http.get(f"photo/{ann.id}/{sent.id}").content == png(50)


def test_only_the_newest_photos_are_saved(bot, telegram, ann, tmp_path):
    photos = [png(40 + number) for number in range(PHOTOS_KEPT + 1)]
    for photo in photos:
        bot.send_photo(ann.id, photo)
    save_playground(telegram, tmp_path / "world.json")
    _, oldest, *rest = load_playground(tmp_path / "world.json").chats[ann.id].messages
    assert [message.photo for message in rest] == photos[1:]
    assert oldest.photo != photos[0]
    assert dimensions(oldest.photo) == (40, 30)
