"""The playground's two ways into the site: the admin, and the demo league.

They sit behind its check that a request is from its own page, on loopback.
"""

from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse

from bot.playground import PlaygroundHandler, Telegram
from bot.runtime import database
from bot.service import Service
from games.accounts import signing_in
from games.common.refusal import Refusal
from games.players import operators
from red7site import demo


class Playground(PlaygroundHandler):
    def __init__(self, telegram: Telegram, service: Service) -> None:
        super().__init__(telegram)
        self._service = service
        self._first = next(iter(telegram.users))
        operators.in_playground.add(self._first)

    async def own_page(self, request: HttpRequest) -> HttpResponse:
        try:
            match request.method, request.path:
                case "GET", "/playground/admin":
                    return HttpResponseRedirect(f"/admin/enter/{await database.run(self._token)}/")
                case "POST", "/playground/demo":
                    loaded = await database.run(demo.load, self.telegram)
                    self._service.sender.wake()
                    return JsonResponse({"name": demo.NAME, "loaded": loaded})
        except Refusal as refusal:
            return JsonResponse({"error": str(refusal)}, status=400)
        return await super().own_page(request)

    @transaction.atomic
    def _token(self) -> str:
        return signing_in.new_token(demo.player_of(self.telegram, self._first))
