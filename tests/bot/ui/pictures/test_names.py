import pytest

from bot.ui.pictures.names import fitted

ROOM, ICON = 200, 40


def shown(*names):
    return [name.line.text for name in fitted(names, 34, ROOM, ICON)]


@pytest.mark.parametrize("name", ["Éloïse", "Дмитрий", "Αλέξης", "Nguyễn", "<b>&", "?"])
def test_a_name_that_the_font_has_is_kept(name):
    assert shown(name) == [name]


@pytest.mark.parametrize(
    "name",
    ["李小龙", "Bruce 李", "محمد", "דוד", "कमल", "สมชาย", "🔥🔥", "\u3164", "Z\u0336\u0321", ""],
)
def test_any_other_gets_its_seat(name):
    assert shown("Ann", name) == ["Ann", "Seat 2"]


@pytest.mark.parametrize(
    "name", ["🌸 Zoë 🌸", "Zoe\u0308❤️", "👩🏽‍🚀Zoë🇳🇱", "\u202eZoë\n", "𝓩𝓸ë", "★Zoë★"]
)
def test_ornaments_are_dropped(name):
    assert shown(name) == ["Zoë"]


def test_a_computer_stays_marked_and_a_person_is_not():
    names = fitted(["🤖 Hard", "Hard", "🤖 Easy (2)"], 34, ROOM, ICON)
    assert [(name.line.text, name.computer) for name in names] == [
        ("Hard", True),
        ("Hard", False),
        ("Easy (2)", True),
    ]


def test_a_long_name_is_cut_to_its_room_and_keeps_its_number():
    person, computer = fitted(["W" * 64 + " (2)", "🤖 " + "M" * 64], 34, ROOM, ICON)
    assert person.line.text.endswith("W… (2)")
    assert ROOM - 30 < person.line.width <= ROOM
    assert computer.line.width <= ROOM - ICON


@pytest.mark.parametrize(
    "names",
    [
        ("Maximiliana Featherstonehaugh-Smith", "Maximiliana Featherstonehaugh-Jones"),
        ("Ann 🌸", "Ann 🔥", "1. Ann"),
        ("Seat 2", "李"),
    ],
)
def test_names_that_would_look_alike_are_told_apart(names):
    assert len(set(shown(*names))) == len(names)
