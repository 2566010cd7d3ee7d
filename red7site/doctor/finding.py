from dataclasses import dataclass
from datetime import datetime

from django.utils import timezone
from django.utils.timesince import timesince


@dataclass(frozen=True)
class Finding:
    subject: str
    text: str
    remedy: str = ""  # only a fault has one
    note: bool = False  # no fault, but worth a look

    def __str__(self) -> str:
        verdict = "FAULT" if self.remedy else "note" if self.note else "ok"
        line = f"{verdict:6}{self.subject:12}{self.text}"
        return f"{line}\n{'':18}{self.remedy}" if self.remedy else line


def age(moment: datetime) -> str:
    seconds = max(0, int((timezone.now() - moment).total_seconds()))
    return f"{seconds} s" if seconds < 120 else timesince(moment, depth=1)


def adding(extra: str) -> str:
    return f"install Red7 again with its [{extra}] extra"
