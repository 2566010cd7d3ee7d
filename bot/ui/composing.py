"""A turn that a player is putting together, or is asked to confirm."""

from dataclasses import dataclass
from enum import StrEnum

from django.utils.translation import gettext as _


class Doubt(StrEnum):
    """Why a whole turn is being shown to a player who did not tap it together."""

    EARLY = "early"
    REPEATED = "repeated"
    LATE = "late"
    LOOSE = "loose"  # typed without its verb or slash
    HINT = "hint"


@dataclass(frozen=True)
class Composing:
    """A turn being put together, as a notice carries it."""

    step_count: int
    packed: str
    doubt: str = ""
    page: str = ""  # of the details, in place of the turn

    @property
    def warning(self) -> str | None:
        doubts: dict[str, str] = {
            Doubt.EARLY: _("⚠️ You typed that before this turn began, so I have not played it."),
            Doubt.REPEATED: _("⚠️ You passed a moment ago, so I am asking before you pass again."),
            Doubt.LATE: _("⚠️ A turn or match of yours has just ended, so I am asking first."),
            Doubt.HINT: _(
                "💡 This is what the hard computer would do, knowing only what you know."
            ),
        }
        return doubts.get(self.doubt)

    @property
    def brief_warning(self) -> str | None:
        doubts: dict[str, str] = {
            Doubt.EARLY: _("⚠️ Typed before this turn began."),
            Doubt.REPEATED: _("⚠️ You passed a moment ago."),
            Doubt.LATE: _("⚠️ Something else has just ended."),
            Doubt.HINT: _("💡 The hard computer's choice:"),
        }
        return doubts.get(self.doubt)
