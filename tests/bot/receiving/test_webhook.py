import httpx
import pytest
from django.db import OperationalError

from bot import inbox
from bot.models import Update
from bot.receiving.receiver import Webhook
from bot.runtime import loop

HOOK = Webhook("https://red7.example/telegram/webhook", "s3cret")


@pytest.fixture
def deliver(club):
    club.stop()
    club.start(webhook=HOOK)
    club.until(lambda: club.telegram.webhook == (HOOK.url, HOOK.secret))

    def post(secret=HOOK.secret, **body):
        headers = {"X-Telegram-Bot-Api-Secret-Token": secret}
        url = f"{club.address}/telegram/webhook"
        return httpx.post(url, headers=headers, trust_env=False, **body).status_code

    return post


def test_an_update_is_stored_by_the_time_of_its_200_and_handled_once(club, deliver):
    club.telegram.say(club.ann, club.ann.chat, "/games")
    (update,) = club.telegram.pending
    assert deliver(json=update) == 200
    assert Update.objects.filter(sender=club.ann.id).exists()
    assert deliver(json=update) == 200
    club.telegram.confirm(update)
    club.settle()
    assert len(club.heard(club.ann, "no match")) == 1


def test_what_is_not_from_telegram_is_not_stored(deliver):
    stored = Update.objects.count()
    assert deliver(secret="wrong", json={"update_id": 1}) == 403
    assert deliver(secret="", json={"update_id": 1}) == 403
    assert deliver(content=b"{") == 400
    assert deliver(content=b" " * 1_000_001) == 413
    assert Update.objects.count() == stored


def test_an_update_that_cannot_be_stored_is_not_confirmed(deliver, monkeypatch):
    def away(updates, **how):
        raise OperationalError

    monkeypatch.setattr(inbox, "store", away)
    assert deliver(json={"update_id": 1}) == 503


def test_going_back_to_polling_removes_the_webhook(club, deliver):
    club.stop()
    club.start()
    assert "no match" in club.say(club.ann, "/games")
    assert httpx.post(f"{club.address}/telegram/webhook", trust_env=False).status_code == 404


def test_the_health_check_fails_when_a_loop_stalls(club, monkeypatch):
    assert httpx.get(f"{club.address}/healthz", trust_env=False).status_code == 200
    monkeypatch.setattr(loop, "STALLED_AFTER", 0)
    answer = httpx.get(f"{club.address}/healthz", trust_env=False)
    assert (answer.status_code, answer.text) == (503, "the receiver has stalled")
