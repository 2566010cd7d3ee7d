from telegram import InlineKeyboardButton, InlineKeyboardMarkup

from bot.playground import load_playground, save_playground
from bot.playground.snapshot import snapshot


def test_a_new_playground_has_just_added_the_bot(tmp_path):
    world = load_playground(tmp_path / "world.json")
    assert [user.first_name for user in world.users.values()] == ["North", "East", "South", "West"]
    added, announced = world.pending
    assert added["my_chat_member"]["chat"]["title"] == "Friday club"
    assert announced["message"]["new_chat_members"][0]["username"] == "red7bot"


def test_a_saved_playground_continues(bot, telegram, ann, group, tmp_path):
    keyboard = InlineKeyboardMarkup([[InlineKeyboardButton("Go", callback_data="1")]])
    bot.set_my_commands([("new", "New")])
    bot.send_document(ann.id, b"\xff", filename="a.bin")
    bot.send_message(group.id, "<b>a</b>", "HTML", reply_markup=keyboard)
    telegram.say(ann, group, "b", reply_to=group.messages[-1])

    save_playground(telegram, tmp_path / "world.json")
    loaded = load_playground(tmp_path / "world.json")

    assert snapshot(loaded)["chats"] == snapshot(telegram)["chats"]
    assert loaded.pending == telegram.pending
    assert loaded.users[ann.id].chat.messages[-1].document == ("a.bin", b"\xff")
    loaded.say(loaded.users[ann.id], loaded.chats[group.id], "/new")
    assert loaded.pending[-1]["update_id"] > telegram.updates[-1]["update_id"]


def test_a_newcomers_logs_are_bounded(tmp_path):
    world = load_playground(tmp_path / "world.json")
    for _ in range(world.log_size + 1):
        world.push({})
    assert len(world.updates) == world.log_size
