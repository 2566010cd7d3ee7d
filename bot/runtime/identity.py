"""Which bot a database belongs to. To any other, every player would seem to have blocked it."""

from bot.models import Identity


class OtherBot(Exception):
    def __init__(self, owner: Identity, username: str) -> None:
        super().__init__(f"TELEGRAM_BOT_TOKEN is @{username}'s, but this database is {owner}'s.")


REMEDY = "Put its token back. To move to the new bot on purpose, run `red7 switch_bot`."


def claim(telegram_id: int, username: str) -> None:
    """A database that has no bot yet takes this one. A bot keeps its id when its token changes."""
    Identity.objects.get_or_create(pk=1, defaults={"telegram_id": telegram_id})
    check(telegram_id, username)
    Identity.objects.exclude(username=username).update(username=username)


def check(telegram_id: int, username: str) -> None:
    if owner := Identity.objects.exclude(telegram_id=telegram_id).first():
        raise OtherBot(owner, username)
