import json
import re

from django.apps import apps

from games.matches.replay import exported
from games.red7 import Record


def test_mydata_holds_the_persons_own_data_and_no_hidden_card(club, duel):
    duel()
    club.say(club.ann, "/play R5")
    club.say(club.ann, "/mydata")
    content = club.last(club.ann).document.content.decode()
    data = json.loads(content)
    assert (data["player"]["name"], data["player"]["telegram_id"]) == ("Ann", club.ann.id)
    assert [step["text"] for step in data["matches"][0]["steps"]] == ["play R5", "end"]
    assert re.findall(r"\b[ROYGBIV][1-7]\b", content) == ["R5"]
    assert "Bob" not in content


def test_forgetme_asks_first_then_leaves_no_name_and_whole_results(club, duel, trio):
    club.ann.first_name, club.ann.username = "Annabel", "annabel77"
    finished = duel("scoring=basic")
    club.say(club.ann, "/pass")
    trio()
    club.say(club.ann, "/forgetme")
    assert club.steps() == []
    club.tap(club.ann, "Yes, forget me")
    assert "Done" in club.last(club.ann).text
    assert (club.steps(), club.mover) == (["resign 0"], club.bob)
    assert "Former player" in club.table().text
    finished.refresh_from_db()
    assert Record.from_json(exported(finished)).replay().winners == [1]
    everything = str([list(model.objects.values()) for model in apps.get_models()])
    assert "nnabel" not in everything
    assert "no match" in club.say(club.ann, "/games")
