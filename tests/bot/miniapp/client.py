"""The app's requests without its page."""

import hashlib
import hmac
import json
from urllib.parse import urlencode

import httpx
from django.utils import timezone


def signed(token, user_id, **more):
    fields = {"user": json.dumps({"id": user_id}), "auth_date": int(timezone.now().timestamp())}
    fields |= more
    text = "\n".join(f"{key}={value}" for key, value in sorted(fields.items()))
    secret = hmac.digest(b"WebAppData", token.encode(), hashlib.sha256)
    return urlencode(fields | {"hash": hmac.digest(secret, text.encode(), hashlib.sha256).hex()})


class Client:
    def __init__(self, club, user, init_data=None):
        self._club, self.state = club, None
        self._data = signed(club.telegram.token, user.id) if init_data is None else init_data

    def post(self, verb, address=None, **body):
        url, headers = f"{address or self._club.address}/app/api/{verb}", {}
        headers["Authorization"] = f"tma {self._data}".strip()
        return httpx.post(
            url,
            content=json.dumps(body),
            headers=headers,
            timeout=60,
            trust_env=False,
            verify=False,
        )

    def ask(self, verb, **body):
        answer = self.post(verb, **body)
        assert answer.status_code == 200, answer.text
        self._club.settle()
        self.state = answer.json() or self.state
        return self.state

    def move(self, *steps):
        table = self.state["table"]
        return self.ask("move", match=table["match"], stepCount=table["stepCount"], steps=steps)

    def wait(self, **how):
        return self.post("wait", ticket=self.state["ticket"], **how)
