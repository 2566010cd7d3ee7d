import pytest

from games.core.errors import Unreadable
from games.words import WORDS, read_box
from games.words.box import DEFAULT_BOX
from tests.games.words.tables import BOX, EXAMPLE, EXAMPLE_CALLS, EXAMPLE_WORDS, after

TEXT = DEFAULT_BOX.read_text(encoding="utf-8")


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        (path := tmp_path / "box.toml").write_bytes(text.encode(encoding))
        return path

    return save


@pytest.mark.parametrize(
    "text",
    [TEXT, "\ufeff" + TEXT, TEXT.replace("\n", "\r\n"), TEXT.replace("G7 I7 G9", "g7, 7I,G9")],
    ids=["plain", "BOM", "CRLF", "loose squares"],
)
def test_a_copy_reads_the_same_however_it_is_saved(saved, text):
    assert WORDS.read_rules(read_box(saved(text))) == BOX


def test_a_corrected_box_changes_the_scores(saved):
    text = TEXT.replace('2 = "G7', '2 = "I8 G7').replace("P = { value =  4", "P = { value = 9")
    match = WORDS.begin(WORDS.read_rules(read_box(saved(text))), {"racks": list(EXAMPLE)})
    assert after(match, *EXAMPLE_CALLS, EXAMPLE_WORDS[0]).history[-1].score == 29 + 2 + 5


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("size = 15", "size = 14", "an odd number from 9 to 21 for board.size"),
        ("size = 15", 'size = "15"', "an odd number from 9 to 21 for board.size"),
        ("size = 15", "size = 17", "the middle of this board is I9"),
        ("size = 15", "", "board: size is missing"),
        ("size = 15", "size 15", "not TOML: .* line 9"),
        ("[tiles]", "[tile]", "'tile' is not one of board, tiles"),
        ('"A1 O1', '"A1 P1', "board.bonuses.6: P1 is off the board"),
        ('"A1 O1', '"A1 G7', "G7 is listed twice"),
        ('"A1 O1', '"A1 01', "board.bonuses.6: '01' is not a square"),
        ('6 = "A1', 'six = "A1', "'six' is not a number"),
        ("clubs = 3", "clubs = 4", "there are 29 clubs, and a suit has 27"),
        ("clubs = 3", "club = 3", "tiles.A: 'club' is not one of"),
        ("value = 14", "value = -1", "from 0 to 99 for tiles.W.value"),
        ("W = {", "w = {", "'w' is not a capital"),
        ("# The board", "#" * 100_000, "larger than 100 kB"),
    ],
    ids=lambda text: text[:20],
)
def test_a_mistake_is_named_with_its_file_and_place(saved, old, new, cause):
    with pytest.raises(Unreadable, match=f"box.toml: .*{cause}"):
        read_box(saved(TEXT.replace(old, new)))


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_another_encoding_is_named_as_the_cause(saved, encoding):
    with pytest.raises(Unreadable, match="must be saved as UTF-8"):
        read_box(saved(f"# Corrigé\n{TEXT}", encoding))


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(Unreadable, match=r"none\.toml: No such file"):
        read_box(tmp_path / "none.toml")
