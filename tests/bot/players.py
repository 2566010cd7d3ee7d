"""Players who finish whatever turn is theirs, by typing or by tapping."""

from random import Random

from games.red7 import Outlook
from tests.games.red7.tables import draft


def type_turn(club, random: Random):
    mover, turn = club.mover, draft(club.state)
    while not turn.ready:
        turn = random.choice(turn.choices())
    steps = [str(step) for step in turn.steps]
    club.say(mover, "/" + " ".join(steps[:-1] if steps[1:] and steps[-1] == "end" else steps))
    if turn.outlook is not Outlook.SAFE and steps != ["end"]:
        club.press(mover, club.last(mover), club.last(mover).buttons[0].data)


def tap_turn(club, random: Random):
    """Knows nothing but the screen. Gives the number of taps that it took."""
    mover, before, taps = club.mover, club.match.step_count, 0
    while club.match.step_count == before:
        message = club.heard(mover, "Your turn ·")[-1]
        ways_on = [each for each in buttons(message, "d", "m") if each.text != "Give up"]
        club.press(mover, message, random.choice(ways_on).data)
        taps += 1
    return taps


def buttons(message, *actions):
    """Those for any of these actions that lead on."""
    found = (each for each in message.buttons if (each.data or "").split(":")[0] in actions)
    return [each for each in found if not each.text.startswith("‹")]


def play_out(club, turn, seed=7):
    random = Random(seed)
    while club.match.status == "running":
        turn(club, random)
