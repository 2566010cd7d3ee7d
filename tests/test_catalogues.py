import os
import re
import shutil
from collections import Counter

import polib
import pytest
from django.conf import settings

from tests.catalogues import CATALOGUES, extract

each_catalogue = pytest.mark.parametrize("path", CATALOGUES, ids=lambda path: path.parts[-3])


def fixed_parts(text):
    """What a translation has to keep: placeholders, markup and commands."""
    named = set(re.findall(r"%\(\w+\)[sd]", text))
    in_order = re.findall(r"%[sd%]", text)
    return named, in_order, Counter(re.findall(r"</?[a-z]+>|(?<![\w<])/[a-z]+", text))


def test_every_language_has_a_catalogue():
    assert {"en", *(path.parts[-3] for path in CATALOGUES)} == set(dict(settings.LANGUAGES))


@pytest.mark.skipif(not shutil.which("xgettext") and not os.environ.get("CI"), reason="no gettext")
def test_the_catalogues_hold_exactly_the_texts_of_the_source():
    def texts(catalogue):
        return {(entry.msgctxt, entry.msgid, entry.msgid_plural) for entry in catalogue}

    source = texts(extract())
    for path in CATALOGUES:
        assert texts(polib.pofile(path)) == source, "run `make translations`"


@each_catalogue
def test_every_text_is_translated_with_its_placeholders(path):
    for entry in polib.pofile(path):
        assert entry.translated(), entry.msgid
        for translated in entry.msgstr_plural.values() or [entry.msgstr]:
            assert fixed_parts(translated) == fixed_parts(entry.msgid_plural or entry.msgid), (
                translated
            )


@each_catalogue
def test_the_compiled_catalogue_is_up_to_date(path):
    assert polib.pofile(path).to_binary() == path.with_suffix(".mo").read_bytes()
