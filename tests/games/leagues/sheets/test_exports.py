import csv
import io

import pytest
from openpyxl import load_workbook

from games.leagues.sheets.exports import to_csv, to_xlsx
from tests.games.leagues.sheets.test_rosters import people

FORMULAS = ["=1+1", "+x", "-x", "@x", "-5", " =1", "'=1"]
NUMBERS = [-3, -0.5]


def sheet_of(rows):
    return load_workbook(io.BytesIO(to_xlsx(rows, "Standings"))).active


def test_csv_keeps_text_as_text_and_numbers_as_numbers():
    content = to_csv([["Zoë", None, "a;=1"], FORMULAS, NUMBERS])
    assert list(csv.reader(io.StringIO(content.decode()))) == [
        ["\ufeffZoë", "", "a;'=1"],
        ["'" + text for text in FORMULAS],
        ["-3", "-0.5"],
    ]


def test_xlsx_keeps_text_as_text_and_numbers_as_numbers():
    texts = [*FORMULAS, "#N/A"]
    sheet = sheet_of([texts, NUMBERS])
    assert [(cell.value, cell.data_type) for cell in sheet[1]] == [(text, "s") for text in texts]
    assert [cell.value for cell in sheet[2][:2]] == NUMBERS


def test_control_characters_break_nothing():
    text = "\x00\r=A\x1b\ud800\uffffnn"
    assert sheet_of([[text]])["A1"].value == "=Ann"
    assert to_csv([[text]]).decode("utf-8-sig") == "'=Ann\r\n"


@pytest.mark.parametrize("export", [to_csv, lambda rows: to_xlsx(rows, "Standings")])
def test_an_export_reads_back_as_a_roster(export):
    names = ["=1+1", "'=1+1", "@home", "'t Hooft", 'Zoë "Z"; -L, 🂡', "Аня"]
    rows = [["Place", "Name", "Username"], *([1, name, ""] for name in names), [2, "B", "@bob"]]
    read = [person[:2] for person in people(export(iter(rows)))]
    assert read == [*((name, "") for name in names), ("B", "bob")]
