"""Answers, section rows and crossed-off rows are neither usernames nor people."""

import io

import pytest
from openpyxl import Workbook
from openpyxl.styles import Font

from games.common.refusal import Refusal
from games.leagues.sheets import columns_of, read_roster, read_sheet


def people(content):
    sheet = read_sheet(content.encode() if isinstance(content, str) else content)
    return [
        (each.name, each.username) for each in read_roster(sheet, columns_of(sheet, {})).entrants
    ]


@pytest.mark.parametrize("answers", [("TRUE", "FALSE"), ("VRAI", "FAUX"), ("Waar", "Onwaar")])
def test_a_tick_box_about_telegram_holds_no_usernames(answers):
    rows = "Ivy Chen,{}\nOmar Sy,{}".format(*answers)
    assert people(f"Name,Do you have Telegram?\n{rows}") == [("Ivy Chen", ""), ("Omar Sy", "")]
    with pytest.raises(Refusal, match=r"Row 2: .* is not a Telegram username"):
        people(f"Name,Telegram\n{rows}")


@pytest.mark.parametrize(
    "days", [("Monday", "Tuesday"), ("Lundi soir", "Jeudi"), ("maandag", "Vrijdagavond")]
)
def test_weekdays_between_the_players_are_sections(days):
    with pytest.raises(Refusal, match=r"Row 2: .* may be a heading"):
        people("Name,Telegram\n{},\nIvy Chen,@ivy_chen\n{},\nLea Roy,@lea_roy".format(*days))


def test_one_weekday_is_a_name():
    assert people("Name\nIvy Chen\nWednesday")[1] == ("Wednesday", "")


def workbook(struck=None, hidden=None):
    book, file = Workbook(), io.BytesIO()
    for row in (("Name", "Paid"), ("Ivy Chen", "no"), ("Omar Sy", "no")):
        book.active.append(row)
    if struck:
        book.active[struck].font = Font(strike=True)
    if hidden:
        book.active.row_dimensions[hidden].hidden = True
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize("how", [{"struck": "A3"}, {"hidden": 3}])
def test_a_hidden_or_struck_player_is_a_doubt(how):
    with pytest.raises(Refusal, match="Row 3: it is hidden or struck through"):
        people(workbook(**how))


@pytest.mark.parametrize("how", [{"struck": "B3"}, {"hidden": 9}])
def test_what_is_hidden_or_struck_beside_the_players_is_no_matter(how):
    assert len(people(workbook(**how))) == 2
