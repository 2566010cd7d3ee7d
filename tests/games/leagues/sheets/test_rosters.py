import io
import zipfile
from random import Random

import pytest
from openpyxl import Workbook

from games.common.refusal import Refusal
from games.leagues.sheets import MAX_BYTES, Entrant, columns_of, read_roster, read_sheet
from games.leagues.sheets.files import MAX_ROWS

CLEAN = "name,username,division\nZoë Lefèvre,zoe_l,1\nDaniël,,2\n"
PEOPLE = [("Zoë Lefèvre", "zoe_l", 1), ("Daniël", "", 2)]
CELLS = [["Name", "Username", "Division"], ["Zoë Lefèvre", "@zoe_l", 1.0], ["Daniël", None, "2"]]


def read(content, encoding="", chosen=None):
    sheet = read_sheet(content.encode() if isinstance(content, str) else content, encoding)
    return read_roster(sheet, columns_of(sheet, chosen or {}))


def people(content, **how):
    return [(each.name, each.username, each.division) for each in read(content, **how).entrants]


def workbook(hidden=(), **sheets):
    book = Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title in hidden else "visible"
        for row in rows:
            sheet.append(row)
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def rewritten(content, old, new):
    result = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(content)) as source,
        zipfile.ZipFile(result, "w", zipfile.ZIP_DEFLATED) as target,
    ):
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(old, new))
    return result.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_every_way_of_saving_reads_the_same(encoding, delimiter, newline):
    assert people(CLEAN.replace(",", delimiter).replace("\n", newline).encode(encoding)) == PEOPLE


@pytest.mark.parametrize(
    "name", ["Zoë", "Ève", "René", "François", "Anaïs", "Daniël", "Benoît Cœur", "Gaëtan ’t Hooft"]
)
def test_a_tiny_windows_file_keeps_its_accents(name):
    assert people(f"name\r\n{name}\r\n".encode("cp1252")) == [(name, "", None)]


def test_an_accent_at_the_end_of_a_long_file_is_seen():
    text = "name,notes\n" + "".join(f"P{n},{'x' * 100}\n" for n in range(3000)) + "Zoë,\n"
    assert people(text.encode("cp1252"))[-1][0] == "Zoë"


@pytest.mark.parametrize(
    "text",
    [
        "Spring league; 2027; draft\n\n" + CLEAN,
        "Players\n" + CLEAN,
        CLEAN + "-----\nTotal,,3",
        "sep=;\n" + CLEAN.replace(",", ";"),
        CLEAN.replace("\n", "\n,,\n \n"),
        CLEAN.replace("\n", ",,\n"),
        CLEAN.replace("Daniël", "Name,Username,Division\nDanie\u0308l"),
        "DIVISION,Paid, Telegram ,Full Name\n1,y,@zoe_l,Zoë Lefèvre\nDiv 2,n,-,Daniël",
        'player,handle,div\n "Zoë\xa0 Lefèvre" , https://t.me/zoe_l/ , 1 \n\u200bDaniël,,2.0',
        "Last name,first_name,Username (optional),Division\nLefèvre,Zoë,t.me/zoe_l,1\n,Daniël,,2",
    ],
)
def test_an_untidy_roster_reads_like_a_clean_one(text):
    assert people(text) == PEOPLE


def test_rows_are_numbered_as_a_spreadsheet_shows_them():
    assert read(b'Club\n\nname\n"Ann\nLee"\n\nBob').entrants == [
        Entrant(4, "Ann Lee", "", None),
        Entrant(6, "Bob", "", None),
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('Players\nName\nLee, Ann\n"Ray, Bob"', [("Lee, Ann", ""), ("Ray, Bob", "")]),
        ("telegram\nann_lee", [("ann_lee", "ann_lee")]),
        ("player\n@ann_lee\nBob", [("ann_lee", "ann_lee"), ("Bob", "")]),
        ("@ann_lee\nt.me/bob_ray", [("ann_lee", "ann_lee"), ("bob_ray", "bob_ray")]),
        ("name,username\nAnn,ann_a\nAnn,ann_b", [("Ann", "ann_a"), ("Ann", "ann_b")]),
    ],
)
def test_sparse_rosters(text, expected):
    assert [person[:2] for person in people(text)] == expected


def test_a_workbook_is_read_from_its_one_visible_roster():
    untidy = [["Spring league"], [], *([None, *row] for row in CELLS)]
    assert people(workbook(["old"], notes=[["Bring cards"]], old=CELLS, new=untidy)) == PEOPLE


def test_a_formula_is_read_by_its_saved_result():
    content = workbook(roster=[["name", "division"], ["Ann", "=1+1"]])
    with pytest.raises(Refusal, match="Row 2: a formula has no result"):
        read(content)
    saved = rewritten(rewritten(content, b"<v />", b"<v></v>"), b"<v></v>", b"<v>2</v>")
    assert people(saved) == [("Ann", "", 2)]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no header"),
        ("Ann\nBob", "no header"),
        ("name,username\n", "no players"),
        ("\nname,player\nAnn,Bob", "Row 2: the columns A “name” and B “player”"),
        ("name,first name\nLee,Ann\nBob Ray,Bob", "Row 1: the columns"),
        ("name,username\nAnn,ann_lee\nBob,@Ann_Lee", "Row 3: the username .* in row 2"),
        ("name,username\nAnn,\nusername,name\nbob,Bob", "Row 3: .* second, different header"),
        ("name,username\nAnn,\nname,username,div\nBob,,1", "Row 3: .* second, different header"),
        ("name\nAnn\nBob\nANN", "Row 4: “ANN” is also in row 2"),
        ("name,username\nAnn,ann@example.org", "Row 2: .* not a Telegram username"),
        ("name,username\nAnn,t.me/joinchat/abc", "Row 2: .* not a Telegram username"),
        ("name,division\nAnn,top", "Row 2: “top” is not a division"),
        ("name,division\nAnn,0", "Row 2: “0” is not a division"),
        ("name,division\nAnn,2\n,1", "Row 3: .* no name"),
        ("name,username\nLee, Ann,ann_lee", "Row 2: there are more cells"),
        ("Players\nAnn,@ann_lee", "Row 2: a name and a username"),
        ('name,username\nAnn,\n"Bob,\nCy,', "Row 3: a quotation mark"),
        ("name\n#REF!", "Row 2: a formula"),
        ("name\n" + "x" * 129, "Row 2: the name is longer"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", r"old \.xls"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "not text"),
    ],
)
def test_what_is_ambiguous_is_refused_with_its_cause(content, cause):
    with pytest.raises(Refusal, match=cause):
        people(content)


def test_a_workbook_with_only_a_header_has_no_players():
    with pytest.raises(Refusal, match="no players"):
        read(workbook(roster=CELLS[:1]))


def test_two_sheets_of_players_are_refused():
    with pytest.raises(Refusal, match="“spring” and “autumn”"):
        read(workbook(spring=CELLS, autumn=CELLS))


def test_a_damaged_workbook_is_refused():
    whole = workbook(roster=CELLS)
    for content in (whole[:-100], rewritten(whole, b"</sheetData>", b"")):
        with pytest.raises(Refusal, match="damaged"):
            read(content)


def test_the_limit_on_rows():
    text = "name\n" + "".join(f"P{number}\n" for number in range(MAX_ROWS))
    assert len(people(text)) == MAX_ROWS
    far_down = rewritten(workbook(roster=CELLS), b'<row r="3"', b'<row r="999999999"')
    for content in (text + "One more", text * 2, CLEAN + "\n" * 200_000, far_down):
        with pytest.raises(Refusal, match="10,000 rows"):
            people(content)


def test_the_limits_on_size():
    with pytest.raises(Refusal, match="5 MB"):
        people(CLEAN.ljust(MAX_BYTES))
    with pytest.raises(Refusal, match="Row 4: there are too many columns"):
        people(CLEAN + "," * 20_000)
    with pytest.raises(Refusal, match="unpacks"):
        people(rewritten(workbook(roster=CELLS), b"<sheets>", b" " * 32_000_000 + b"<sheets>"))


def test_any_bytes_are_a_roster_or_a_refusal():
    random, outcomes = Random(1), set()
    texts = [CLEAN.encode(encoding) for encoding in ("utf-8", "utf-16", "cp1252")]
    for original in [*texts * 60, *[workbook(Players=CELLS)] * 30, *[b""] * 40]:
        start = random.randrange(len(original) + 1)
        other = random.choice([random.randbytes(random.randrange(60)), b'"', b";", b"\r", b"\0"])
        try:
            entrants = read(
                original[:start] + other + original[start + random.randrange(4) :]
            ).entrants
        except Refusal:
            outcomes.add("refused")
        else:
            outcomes.add("read")
            assert all(each.name.encode() and "\0" not in each.name for each in entrants)
    assert outcomes == {"read", "refused"}
