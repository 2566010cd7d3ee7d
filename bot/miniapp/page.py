"""The app's page. It is the same for all who read one language: the table comes by request."""

from pathlib import Path

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import translation
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from bot.catalogue import PRESENTERS
from bot.miniapp import texts
from games.players import languages
from games.talk.models import LONGEST, Phrase

PATH = "/app/"
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors https://web.telegram.org"
)
PLAYGROUND = " 'self' http://127.0.0.1:* http://localhost:*"
_SCRIPTS = sorted((Path(__file__).parent / "static").glob("miniapp/*.js"))
MODULES = [f"miniapp/{each.name}" for each in _SCRIPTS if each.name != "types.js"]


@require_safe
@xframe_options_exempt
def page(request: HttpRequest) -> HttpResponse:
    language = languages.nearest(request.GET.get("language", request.LANGUAGE_CODE)[:35])
    with translation.override(language):
        wording = {
            "language": language,
            "shell": texts.shell(),
            "games": {name: each.app_texts() for name, each in PRESENTERS.items()},
            "phrases": dict(Phrase.choices),
        }
        context = {"wording": wording, "longest": LONGEST, "modules": MODULES}
        response = render(request, "miniapp/page.html", context)
    response["Content-Language"] = language
    response["Content-Security-Policy"] = POLICY + (PLAYGROUND if settings.PLAYGROUND else "")
    response["Referrer-Policy"] = "no-referrer"
    response["Cache-Control"] = "no-cache"
    response["X-Robots-Tag"] = "noindex, nofollow"
    return response
