"""Django's lists, in a form that can be laid out as cards on a phone."""

import re
from typing import Any

from django import template
from django.contrib.admin.templatetags import admin_list
from django.contrib.admin.views.main import ChangeList
from django.utils.html import escape
from django.utils.safestring import SafeString
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

register = template.Library()
# Django makes these from the names of fields, and so leaves them in English.
FIELD_NAMES = {
    "status": _("state"),
    "outcome": _("outcome"),
    "pace": _("Pace"),
    "mover": _("To play"),
    "group": _("Group"),
    "opened at": _("opened"),
}


def _named(label: object) -> str:
    return str(FIELD_NAMES.get(str(label), label))


@register.inclusion_tag("admin/rows.html")
def rows(listing: ChangeList) -> dict[str, Any]:
    headers = list(admin_list.result_headers(listing))
    for header in headers:
        header["text"] = _named(header["text"])
    labels = [escape(capfirst(str(header["text"]))) for header in headers]
    ticks = listing.list_display[0] == "action_checkbox"

    def labelled(index: int, cell: str) -> str:
        # Each cell is `<td…>…</td>` or `<th…>…</th>`, and Django has escaped what is in it.
        if index <= ticks:
            return cell
        kind = "data-empty" if re.fullmatch(r"<td[^>]*>(-|&nbsp;|)</td>", cell) else "data-label"
        return SafeString(f'{cell[:3]} {kind}="{labels[index]}"{cell[3:]}')

    return {
        "headers": headers,
        "ticks": ticks,
        "rows": [
            [labelled(*each) for each in enumerate(row)] for row in admin_list.results(listing)
        ],
    }


@register.simple_tag
def filters(listing: ChangeList) -> list[dict[str, Any]]:
    """Each one's title and choices, and the choice made if it is not "all"."""
    found = []
    for spec in listing.filter_specs:
        choices = list(spec.choices(listing))
        chosen = next((each for each in choices[1:] if each["selected"]), None)
        found.append({"title": _named(spec.title), "choices": choices, "chosen": chosen})
    return found
