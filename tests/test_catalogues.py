import ast
import os
import re
import shutil
from collections import Counter
from functools import cache

import polib
import pytest
from django.conf import settings
from django.utils.translation import override, to_language

from bot.screens import menus, profile
from bot.ui.pictures.lettering import has_glyph
from games.players.models import Player
from tests.catalogues import CATALOGUES, OURS, ROOT, extract

read = cache(polib.pofile)
each_catalogue = pytest.mark.parametrize("path", CATALOGUES, ids=lambda path: path.parts[-3])


def fixed_parts(text):
    """What a translation has to keep: placeholders, markup and commands."""
    named = set(re.findall(r"%\(\w+\)[sd]", text))
    in_order = re.findall(r"%[sd%]", text)
    return named, in_order, Counter(re.findall(r"</?[a-z]+>|(?<![\w<])/[a-z]+", text))


def test_every_language_has_a_catalogue():
    codes = {to_language(path.parts[-3]) for path in CATALOGUES}
    assert {"en", *codes} == set(dict(settings.LANGUAGES))
    assert max(map(len, codes)) <= Player._meta.get_field("chosen_language").max_length


@pytest.mark.skipif(not shutil.which("xgettext") and not os.environ.get("CI"), reason="no gettext")
def test_our_catalogues_hold_exactly_the_texts_of_the_source():
    def texts(catalogue):
        return {(entry.msgctxt, entry.msgid, entry.msgid_plural) for entry in catalogue}

    source = texts(extract())
    for path in CATALOGUES:
        if path.parts[-3] in OURS:
            assert texts(read(path)) == source, "run `make translations`"


def test_no_text_is_marked_inside_an_f_string_where_gettext_would_miss_it():
    paths = [path for top in ("bot", "games", "red7site") for path in (ROOT / top).rglob("*.py")]
    for path in paths:
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.FormattedValue):
                assert not re.search(r"(\b_|gettext\w*)\(['\"]", ast.unparse(node.value)), path


@pytest.mark.parametrize("language", OURS)
def test_our_own_catalogues_are_whole(language):
    (path,) = (each for each in CATALOGUES if each.parts[-3] == language)
    assert [entry.msgid for entry in read(path) if not entry.translated()] == []


@each_catalogue
def test_a_translation_keeps_its_placeholders(path):
    forms = int(re.search(r"nplurals=(\d)", read(path).metadata["Plural-Forms"])[1])
    for entry in read(path).translated_entries():
        assert len(entry.msgstr_plural) in (0, forms), entry.msgid
        for translated in entry.msgstr_plural.values() or [entry.msgstr]:
            assert fixed_parts(translated) == fixed_parts(entry.msgid_plural or entry.msgid), (
                translated
            )


@each_catalogue
def test_the_compiled_catalogue_is_up_to_date(path):
    assert read(path).to_binary() == path.with_suffix(".mo").read_bytes()


@each_catalogue
def test_texts_keep_to_the_room_that_they_have(path):
    with override(to_language(path.parts[-3])):
        assert len(profile.description()) <= 512
        assert len(profile.short_description()) <= 120
        assert all(len(text) <= 256 for _name, text in menus.private() + menus.group())
    for entry in read(path):
        if most := re.search(r"in (\d+) letters", entry.msgctxt or ""):
            assert len(entry.msgstr) <= int(most[1]), entry.msgstr


@each_catalogue
def test_the_pictures_font_has_every_letter(path):
    texts = (text for entry in read(path) for text in (entry.msgstr, *entry.msgstr_plural.values()))
    assert [each for each in set("".join(texts)) if each.isalpha() and not has_glyph(each)] == []
