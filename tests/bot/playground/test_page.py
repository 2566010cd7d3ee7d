import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from telegram import BotCommandScopeAllGroupChats


def test_the_page_allows_only_its_own_scripts(http):
    assert "script-src 'self';" in http.get("").headers["Content-Security-Policy"]
    assert http.get("static/page.js").headers["Content-Type"].startswith("text/javascript")


@pytest.mark.parametrize("path", ["static/..%2Fapp.py", "static/none.js", "document/1/1", "x"])
def test_other_paths_are_not_found(http, path):
    assert http.get(path).status_code == 404


@pytest.mark.parametrize(
    ("path", "headers"),
    [
        ("say", {"Host": "example.org"}),
        ("say", {"Origin": "https://example.org"}),
        ("say", {"Origin": "null"}),
        ("api/bot1:playground/sendMessage", {"Sec-Fetch-Site": "cross-site"}),
    ],
)
def test_other_sites_are_kept_out(http, ann, path, headers):
    act = {"user": ann.id, "chat": ann.id, "chat_id": ann.id, "text": "a"}
    assert http.post(path, json=act, headers=headers).status_code == 403
    assert len(ann.chat.messages) == 1


def test_what_is_typed_reaches_the_bot(bot, http, ann):
    http.post("say", json={"user": ann.id, "chat": ann.id, "text": "<b>", "replyTo": 2})
    message = bot.get_updates()[0].message
    assert (message.text, message.reply_to_message.text) == ("<b>", "/start")


def test_a_tap_waits_for_its_answer(bot, http, ann):
    act = {"user": ann.id, "chat": ann.id, "message": 2, "data": "x"}
    with ThreadPoolExecutor() as pool:
        response = pool.submit(http.post, "tap", json=act)
        bot.answer_callback_query(bot.get_updates(timeout=4)[0].callback_query.id, "Done")
    assert response.result().json()["text"] == "Done"


def test_a_deep_link_names_the_chat_that_it_opened(http, ann):
    response = http.post("open", json={"user": ann.id, "url": "t.me/red7bot?start=a"})
    assert response.json() == {"chat": ann.id}


def test_the_state_waits_for_a_change(http, telegram, ann):
    seen = telegram.version
    threading.Timer(0.05, telegram.say, (ann, ann.chat, "new")).start()
    (chat,) = http.get("state", params={"seen": seen}).json()["chats"]
    assert chat["messages"][-1]["text"] == "new"


def test_the_narrowest_command_menu_wins(bot, http, ann, group):
    bot.set_my_commands([("help", "Help")])
    bot.set_my_commands([("new", "New")], BotCommandScopeAllGroupChats())
    bot.set_my_commands([("hilfe", "Hilfe")], language_code="de")
    menus = [chat["menus"][str(ann.id)] for chat in http.get("state").json()["chats"]]
    assert [[item["command"] for item in menu] for menu in menus] == [["new"], ["help"]]


def test_a_document_can_be_downloaded(bot, http, ann):
    sent = bot.send_document(ann.id, b"a,b", filename="games.csv")
    response = http.get(f"document/{ann.id}/{sent.id}")
    assert response.content == b"a,b"
    assert response.headers["Content-Disposition"] == 'attachment; filename="games.csv"'


def test_a_chosen_language_reaches_the_bot_with_the_next_message(bot, http, telegram, ann):
    http.post("language", json={"user": ann.id, "language": "nl"})
    telegram.say(ann, ann.chat, "hoi")
    assert bot.get_updates()[0].effective_user.language_code == "nl"
    assert http.post("language", json={"user": ann.id, "language": "<b>"}).status_code == 400


def test_only_the_cast_is_on_the_page(http, telegram):
    for name in ["Ann", "North", "East", "Bo", "South", "West", "North"]:
        telegram.add_user(name)
    state = http.get("state").json()
    assert [user["name"] for user in state["users"]] == ["North", "East", "South", "West"]
    assert len(state["chats"]) == 4
