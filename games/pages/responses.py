"""What every answer has in common: its headers, and the page for an unknown address."""

import re
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

View = Callable[..., HttpResponse]

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
HEADERS = {
    "Content-Security-Policy": POLICY,
    "Referrer-Policy": "no-referrer",  # the address is the key
    "Cache-Control": "private, no-cache",
}


def guarded(view: View) -> View:
    """An answer is kept from search engines unless `page` has called it public."""

    @wraps(view)
    def answer(request: HttpRequest, **arguments: object) -> HttpResponse:
        try:
            response = view(request, **arguments)
        except Http404:
            response = render(request, "pages/missing.html", status=404)
        response.setdefault("X-Robots-Tag", "noindex, nofollow")
        for name, value in HEADERS.items():
            response[name] = value
        return response

    return require_safe(answer)


def page(request: HttpRequest, name: str, context: dict[str, Any], *, public: bool) -> HttpResponse:
    response = render(request, f"pages/{name}.html", context)
    if public:
        response["X-Robots-Tag"] = "all"
    return response


def asked(request: HttpRequest, name: str) -> int | None:
    """A number from the query, if it is there."""
    text = request.GET.get(name)
    if text is not None and not re.fullmatch("[0-9]{1,6}", text):
        raise Http404
    return None if text is None else int(text)
