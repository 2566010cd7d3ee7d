import pytest


@pytest.fixture
def club(club):
    """Ann, Bob and Cat have usernames, and Dan has none. The bot has met all four in the group."""
    for user in club.ann, club.bob, club.cat:
        user.username = f"{user.first_name}_plays"
    for user in club.friends:
        club.telegram.say(user, user.chat, "/start")
        club.telegram.say(user, club.group, "/help@red7bot")
    club.settle()
    return club
