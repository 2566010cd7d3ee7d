"""A whole advanced match with action cards: Ann in the app, Bob in the chat."""

from random import Random

from playwright.sync_api import expect

from games.matches import queries
from games.matches.models import Step
from games.red7 import Draft, Outlook
from tests.bot.delivery.sitting.phone import Phone as Chat
from tests.bot.miniapp import touch
from tests.bot.miniapp.phone import Phone


def lively_turn(match):
    """The one that sets off the most actions, as far as it can be confirmed at once."""
    draft = Draft.of(queries.table(match, match.mover).view)
    while not draft.ready:
        safe = [each for each in draft.choices() if each.outlook is Outlook.SAFE]
        draft = max(safe or draft.choices(), key=_odd)
    return [str(step) for step in draft.steps]


def _odd(draft):
    step = draft.steps[-1]
    return step.verb == "play" and step.card.number % 2, step.card is None


def test_it_is_played_to_its_end_across_a_restart(club, page):
    match = club.begin(club.ann, club.bob, options="actions=on target=20")
    app, random, restarted = Phone(club, page, club.ann).open(match), Random(1), False
    ann, bob = Chat(club, club.ann), Chat(club, club.bob)
    while (match := club.match).ended_at is None:
        if club.mover is club.bob:
            bob.take_turn(random)
            continue
        expect(page.locator(".red7")).to_have_attribute("data-step-count", str(match.step_count))
        steps = lively_turn(match)
        if not restarted and match.step_count > 8 and len(steps) > 1:
            touch.lay(page, steps[0])
            club.stop()
            expect(page.locator("#trouble")).to_contain_text("connection")
            club.start(port=club.port)
            expect(page.locator("#trouble")).to_be_empty()
            assert ann.sounds == 0
            restarted, steps = True, steps[1:]
        touch.play(page, steps)
        club.settle()
    winner = next(seat.player.name for seat in match.seating if seat.place == 1)
    expect(page.locator("#result")).to_contain_text("You win" if winner == "Ann" else "Bob wins")
    assert club.heard(club.bob, "the match")
    assert restarted
    assert match.rounds.count() > 1
    own = Step.objects.filter(seat__player__name="Ann", cause="player")
    assert {"take", "canvas", "deck"} & {step.text.split()[0] for step in own}
    assert ann.sounds == 0
    assert app.page.evaluate("document.documentElement.scrollWidth") == 390
