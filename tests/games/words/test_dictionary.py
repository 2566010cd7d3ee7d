import os
import subprocess
import sys
from importlib import metadata

import pytest

from games.words import DICTIONARY, WORDS, NoDictionary, dictionary, french
from games.words.prefixes import WORD_ENDS, follow, pack

# Converts three words slowly, once both processes are ready, and says when it does.
RACER = """
import sys, time
from games.words import dictionary

def convert(path):
    def entries():
        for word in "AH", "OH", "VU":
            time.sleep(0.1)
            yield word, word
    print("converting")
    dictionary.write(path, entries())

dictionary._convert = convert
print("ready", flush=True)
sys.stdin.read()
print("VU" in dictionary.DICTIONARY)
"""


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(dictionary, "user_cache_path", lambda name: tmp_path / name)
    return tmp_path / "red7"


@pytest.fixture
def source(tmp_path, monkeypatch):
    """A DELA of two lines in place of the installed one."""
    path = tmp_path / dictionary.PACKAGE
    path.write_text("bévue,.N:fs\nbévues,bévue.N:fp\n", encoding="utf-8")
    listed = metadata.PackagePath(path.name)
    listed.dist = metadata.PathDistribution(tmp_path / "dist-info")
    monkeypatch.setattr(metadata, "files", lambda package: [listed])
    return path


def with_cache_in(folder):
    return os.environ | {"XDG_CACHE_HOME": str(folder), "HOME": str(folder)}


@pytest.mark.parametrize("word", ["FOUET", "BEVUES", "PROJETAT", "OEUF", "OU", "WU", "ILS", "AFIN"])
def test_common_words_and_their_inflections_are_in(word):
    assert word in DICTIONARY


@pytest.mark.parametrize(
    "words",
    [
        pytest.param("FRANCE BALZAC LYON", id="proper nouns"),
        pytest.param("AUJOURDHUI ARCENCIEL ARC-EN-CIEL", id="compounds"),
        pytest.param("CM ETC TV WC CF KM SNCF CAF FOB", id="abbreviations"),
        pytest.param("QU LORSQU JUSQU QUELQU", id="elisions"),
        pytest.param("AERO SHUTTLE JUANS", id="prefixes and pieces of phrases"),
        pytest.param("A Y", id="single letters"),
    ],
)
def test_what_the_rules_forbid_is_left_out(words):
    assert [word for word in words.split() if word in DICTIONARY] == []


def test_an_entry_keeps_its_headword_with_accents():
    lines = ["pêches,pêche.N+z1:fp", "péché,.N:ms", "Paris,.N", "à pic,.ADV", "anti,.PFX", ""]
    assert list(french.entries(lines)) == [("PECHES", "pêche"), ("PECHE", "péché")]


def test_a_word_has_the_headwords_of_every_reading():
    assert DICTIONARY.headwords("VUES") == {"voir", "vu", "vue"}


def test_the_packed_words_are_the_words_and_no_others():
    nodes = pack(["LA", "LAS", "TA", "TAS", "TU"])
    tried = ["L", "LA", "LAS", "LU", "TA", "TAS", "TU", "TUS", "AS"]
    ends = [word for word in tried if follow(nodes, nodes[-1], word) & WORD_ENDS]
    assert ends == ["LA", "LAS", "TA", "TAS", "TU"]


def test_it_is_prepared_once(cache, source):
    WORDS.prepare()
    source.unlink()
    assert dictionary.Dictionary(dictionary.prepare).headwords("BEVUES") == {"bévue"}


def test_it_is_prepared_again_if_the_cache_is_cleared_while_running(cache, source):
    words = dictionary.Dictionary(dictionary.prepare)
    assert "BEVUE" in words
    dictionary.prepare().unlink()
    assert "BEVUE" in words


def test_an_interrupted_preparation_leaves_nothing_that_would_be_used(cache, source, monkeypatch):
    def interrupted(lines):
        yield "AH", "ah"
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(french, "entries", interrupted)
        with pytest.raises(KeyboardInterrupt):
            dictionary.prepare()
    words = dictionary.Dictionary(dictionary.prepare)
    assert ("AH" in words, "BEVUE" in words) == (False, True)


def test_of_two_processes_that_race_one_prepares_it_and_both_read_it(tmp_path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    command, environment = [sys.executable, "-c", RACER], with_cache_in(tmp_path)
    with (
        subprocess.Popen(command, env=environment, **pipes) as one,
        subprocess.Popen(command, env=environment, **pipes) as other,
    ):
        assert one.stdout.readline() == other.stdout.readline() == "ready\n"
        one.stdin.close()
        other.stdin.close()
        assert sorted([one.stdout.read(), other.stdout.read()]) == ["True\n", "converting\nTrue\n"]


def test_importing_the_game_loads_no_words(tmp_path):
    script = (
        "import sys; from games.words import DICTIONARY, WORDS; WORDS.missing_extra();"
        "print('nodes' in vars(DICTIONARY), 'tqdm' in sys.modules, 'django' in sys.modules)"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], env=with_cache_in(tmp_path))
    assert printed.split() == [b"False"] * 3
    assert list(tmp_path.iterdir()) == []


def test_without_the_extra_it_says_what_to_install(cache, monkeypatch):
    assert WORDS.missing_extra() is None
    monkeypatch.setattr(dictionary, "PACKAGE", "not-installed")
    WORDS.prepare()
    assert (WORDS.missing_extra(), cache.exists()) == ("words", False)
    with pytest.raises(NoDictionary, match=r"red7-telegram\[words\]"):
        dictionary.prepare()
