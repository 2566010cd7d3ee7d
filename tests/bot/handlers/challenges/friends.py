import pytest

from games.players.models import Player

GAMES = pytest.mark.parametrize("game", ["red7", "words"])


def newcomer(club, name, username=None, *, in_group=True, met=False):
    user = club.telegram.add_user(name, username=username)
    if in_group:
        club.group.statuses[user.id] = "member"
    if met:
        club.say(user, "/start")
    if met and in_group:
        club.post(user, "/help@red7bot")
    return user


def row(user):
    return Player.objects.get(telegram_id=user.id)


def seated(club):
    return {club.telegram.users[seat.player.telegram_id] for seat in club.match.people}


def labels(message):
    return [button.text for button in message.buttons]


def played(club, *users):
    """A finished match that the first has won."""
    match = club.begin(*users)
    for user in users[1:]:
        club.say(user, f"/resign {match}")
        club.tap(user, "Yes, resign")
    return match
