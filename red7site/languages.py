"""The languages that have a catalogue."""

from pathlib import Path

from django.conf.locale import LANG_INFO
from django.utils.translation import to_language


def languages_in(folder: Path) -> list[tuple[str, str]]:
    """Each one's code and its name in itself, English first."""
    codes = [to_language(path.parts[-3]) for path in folder.glob("*/LC_MESSAGES/django.mo")]
    named = [(code, _own_name(code)) for code in codes]
    return [("en", "English"), *sorted(named, key=lambda each: each[1])]


def _own_name(code: str) -> str:
    known = LANG_INFO.get(code) or LANG_INFO.get(code.partition("-")[0])
    name = known.get("name_local", code) if known else code
    return name[:1].upper() + name[1:]
