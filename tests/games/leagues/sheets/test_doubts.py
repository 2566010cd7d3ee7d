"""A roster is read in full, or refused by the column or row that is in doubt."""

import io
import zipfile

import pytest

from games.common.refusal import Refusal
from games.leagues.sheets import Role, columns_of, read_sheet
from tests.games.leagues.sheets.test_rosters import people, read, workbook

IVY, OMAR = ("Ivy Chen", "ivy_chen", None), ("Omar Sy", "", None)


@pytest.mark.parametrize(
    "header",
    [
        "Your name,Telegram",
        "Participant Name,Your Telegram handle",
        "What's your full name?,What is your Telegram @username?",
        "Which name should the standings show?,How do we find you on Telegram?",
        "Name (first and last),Username (Telegram)",
        "Quel est votre nom ?,Nom d’utilisateur Telegram",
        "Nom et prénom,Pseudo Telegram",
        "Joueuse,Compte Telegram",
        "Wat is je naam?,Telegram-gebruikersnaam",
        "Deelnemer,Gebruikersnaam",
    ],
)
def test_headings_are_read_in_three_languages_and_as_questions(header):
    assert people(f"{header}\nIvy Chen,@ivy_chen\nOmar Sy,") == [IVY, OMAR]


@pytest.mark.parametrize(
    "text",
    [
        "Prénom,Nom,Telegram\nIvy,Chen,@ivy_chen\nOmar,Sy,",
        "First,Last,Telegram\nIvy,Chen,@ivy_chen\nOmar,Sy,",
        "Name,Surname,Telegram\nIvy,Chen,@ivy_chen\nOmar,Sy,",
        "Achternaam,Voornaam,Telegram\nChen,Ivy,@ivy_chen\nSy,Omar,",
        "Name,First name,Telegram\nIvy Chen,Ivy,@ivy_chen\nOmar Sy,Omar,",
        "Email,Name,Your full name,Telegram\nanonymous,,Ivy Chen,@ivy_chen\nanonymous,,Omar Sy,",
        "#,Team name,Name,Discord handle,Telegram\n1,O,Ivy Chen,@i_c,@ivy_chen\n2,,Omar Sy,,\n3",
        "Name,Favourite colour,Telegram\nIvy Chen,Red,ivy_chen.t.me\nOmar Sy,Blue,TBD",
        "Name,Telegram\nIvy Chen,https://ivy_chen.t.me/\nOmar Sy,n.v.t.",
        "Name,Telegram\nIvy Chen,ivy_chen\n\nOmar Sy,unknown",
    ],
)
def test_each_person_is_read_whole(text):
    assert people(text) == [IVY, OMAR]


def test_a_dutch_name_keeps_its_middle():
    text = "Voornaam;Tussenvoegsel;Achternaam;Divisie\nJet;van der;Meer;2e"
    assert people(text) == [("Jet van der Meer", "", 2)]


@pytest.mark.parametrize("heading", ["Starting division", "In welke divisie begin je?"])
def test_a_heading_that_mentions_the_division_is_read(heading):
    assert people(f"Name,{heading}\nOmar Sy,2") == [("Omar Sy", "", 2)]


@pytest.mark.parametrize(
    "name",
    ["Jet van der Meer", "ivy chen", "Player 12", "J.-P. O'Neil", "李明", "Ivy (the elder)", "AJ"],
)
def test_an_unusual_name_is_a_person(name):
    assert people(f"name,username\nIvy Chen,@ivy_chen\n{name},")[1] == (name, "", None)


@pytest.mark.parametrize(
    ("text", "column", "role", "expected"),
    [
        ("Pelaaja,Telegram\nIvy Chen,@ivy_chen\nOmar Sy,", "A “Pelaaja”", "name", [IVY, OMAR]),
        ("Telegram,Гравець\n@ivy_chen,Ivy Chen", "B “Гравець”", "name", [IVY]),
        ("First name,Nazwisko\nOmar,Sy", "B “Nazwisko”", "last-name", [OMAR]),
        ("Name,Cognome\nOmar,Sy", "B “Cognome”", "last-name", [OMAR]),
        ("Name at the club,Telegram\nIvy Chen,@ivy_chen", "A “Name at", "name", [IVY]),
        ("Name,Heartbeat\nIvy Chen,@ivy_chen", "B “Heartbeat”", "username", [IVY]),
        ("Name,\nIvy Chen,t.me/ivy_chen", "B", "username", [IVY]),
        ("Name,Tier\nOmar Sy,2", "B “Tier”", "division", [("Omar Sy", "", 2)]),
        ("Nom,Pseudo\nIvy Chen,ivychen", "B “Pseudo”", "username", [("Ivy Chen", "ivychen", None)]),
        ("Name,Level\nOmar Sy,A", "B “Level”", "none", [OMAR]),
        ("Gracz;Kraj\nOmar Sy;", "A “Gracz”", "name", [OMAR]),
    ],
)
def test_a_column_in_doubt_is_named_until_it_is_placed(text, column, role, expected):
    with pytest.raises(Refusal, match=f"(column|among) {column}"):
        people(text)
    assert people(text, chosen={"AB".index(column[0]): Role(role)}) == expected


def test_a_choice_overrules_a_heading():
    text = "Name,Telegram,Club\nOwls,@ivy_chen,Ivy Chen"
    assert people(text, chosen={2: Role.NAME}) == [IVY]
    assert [each.role for each in columns_of(read_sheet(text.encode()), {2: Role.NAME})] == [
        "none",
        "username",
        "name",
    ]


@pytest.mark.parametrize(
    "row",
    [
        "Division 2,",
        "Poule B,",
        "Premier League,",
        "Waiting list,",
        "Evening games:,",
        "ANFÄNGER,",
        "Correct as of 12 March 2027,",
        "Please bring your own cards,",
        "* still has to pay,",
        "14 inscrits,",
        "TBD,",
        "Anyone else?,",
        "Omar Sy,ask",
        "Omar Sy,whatsapp",
        "Omar Sy (@omar_sy),",
        ",,omar@example.org",
        "ZoÃ« Sy,",
        "Pawe? ??,",
    ],
)
def test_a_row_that_may_be_no_person_is_named(row):
    text = f"Name,Telegram,Email\nIvy Chen,@ivy_chen\nJet Meer,@jet_m\n{row}\nRaj Rao,@raj_r"
    with pytest.raises(Refusal, match="Row 4:"):
        people(text)


def test_a_word_after_a_blank_row_is_doubted_only_as_a_section_or_a_last_word():
    ivy, jet, raj = "Ivy Chen,@ivy_chen", "Jet Meer,@jet_m", "Raj Rao,@raj_r"
    assert len(people(f"Name,Telegram\n{ivy}\n\nOmar\n{jet}")) == 3
    with pytest.raises(Refusal, match="Row 5: “Dienstag”"):
        people(f"Name,Telegram\nMontag\n{ivy}\n\nDienstag\n{jet}")
    with pytest.raises(Refusal, match="Row 6: “Bis bald”"):
        people(f"Name,Telegram\n{ivy}\n{jet}\n{raj}\n\nBis bald")
    with pytest.raises(Refusal, match="Row 3: “See you Friday”"):
        people(f"Name,Telegram\n{ivy}\nSee you Friday")


def test_someone_above_the_header_is_not_lost():
    with pytest.raises(Refusal, match="Row 1: someone is listed above"):
        people("Ivy Chen,@ivy_chen\nName,Telegram\nOmar Sy,")


def test_all_that_is_passed_over_is_said():
    rows = [["Spring cup"], ["No.", "Name"], [1, "Omar Sy"], [2], [None, "Total"]]
    assert read(workbook(players=rows, venue=[["Bring cards"]])).remarks == [
        "The sheet “venue” is passed over.",
        "Row 1 is passed over: “Spring cup”",
        "Row 4 is passed over: “2”",
        "Row 5 is passed over: “Total”",
    ]


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("windows-1251", ["Олег Ким", "Дарья Лебедь"]),
        ("koi8-r", ["Олег Ким", "Дарья Лебедь"]),
        ("windows-1250", ["Michał Dąbek", "Jiří Černý"]),
        ("windows-1253", ["Νίκος Δήμου"]),
        ("windows-1254", ["Ayşe Yılmaz", "Çağrı Doğan"]),
        ("cp932", ["山田 花子"]),
        ("macroman", ["René Noël"]),
        ("ibm850", ["René Noël"]),
    ],
)
def test_another_encoding_is_refused_until_it_is_named(encoding, names):
    content = "\r\n".join(["name", *names]).encode(encoding)
    with pytest.raises(Refusal, match="encoding"):
        people(content)
    assert [person[0] for person in people(content, encoding=encoding)] == names


def test_an_open_document_file_is_named_as_such():
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
    with pytest.raises(Refusal, match="OpenDocument"):
        people(content.getvalue())
