"""Brings the catalogues up to date with the source, and compiles them: `make translations`."""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import polib

ROOT = Path(__file__).parent.parent
CATALOGUES = sorted(ROOT.glob("red7site/locale/*/LC_MESSAGES/django.po"))
# These stay whole. A contributed one may be partial.
OURS = ("de", "es", "fr", "nl", "pt_BR", "ru")


def extract():
    """Every text that the source marks for translation."""
    with tempfile.TemporaryDirectory() as folder:
        for package in ("bot", "games", "red7site"):
            shutil.copytree(
                ROOT / package,
                f"{folder}/{package}",
                ignore=shutil.ignore_patterns("locale", "__pycache__"),
            )
        Path(folder, "locale").mkdir()
        command = [
            sys.executable,
            "-m",
            "django",
            "makemessages",
            "--locale=en",
            "--add-location=file",
        ]
        bare = {"PATH": str(Path(shutil.which("xgettext")).parent)}
        subprocess.run(command, cwd=folder, env=bare, check=True, capture_output=True)
        return polib.pofile(f"{folder}/locale/en/LC_MESSAGES/django.po")


def main():
    source = extract()
    for path in CATALOGUES:
        catalogue = polib.pofile(path, wrapwidth=0)
        catalogue.merge(source)
        forms = int(re.search(r"nplurals=(\d)", catalogue.metadata["Plural-Forms"])[1])
        for entry in catalogue:
            if entry.msgid_plural:
                entry.msgstr_plural = {n: entry.msgstr_plural.get(n, "") for n in range(forms)}
        catalogue[:] = [entry for entry in catalogue if not entry.obsolete]
        catalogue.sort(key=lambda entry: (entry.occurrences, entry.msgid))
        catalogue.save()
        catalogue.save_as_mofile(path.with_suffix(".mo"))
        print(f"{path.parts[-3]}: {len(catalogue.untranslated_entries())} to translate")


if __name__ == "__main__":
    main()
