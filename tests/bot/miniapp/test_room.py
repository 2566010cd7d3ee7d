"""What a thumb or a small screen must not cost a player."""

from playwright.sync_api import expect

from tests.bot.miniapp import touch
from tests.bot.miniapp.phone import Phone


def test_going_out_after_a_draw_asks_first_while_a_card_would_keep_them_in(club, stack, page):
    stack("V3 B2 I4 O7 / V2", "R1 G1 / Y5", deck="G5")
    Phone(club, page, club.ann).open(club.begin(club.ann, club.bob, options="actions=on"))
    touch.play(page, ["play V3"])
    page.get_by_role("button", name="End turn and go out").click()
    expect(page.locator(".prompt")).to_contain_text("would keep you in")
    assert club.steps() == ["play V3"]
    touch.play(page, [])
    assert club.steps()[:2] == ["play V3", "end"]


def test_four_palettes_fit_with_another_turn_waiting(club, duel, stack, page):
    duel()
    hands = "O6 R3 R2 Y2 G2 R1 Y1 / V1", "G3 O2 / R4", "I2 I3 / I1", "B6 G6 / Y5"
    stack(*hands)
    match = club.begin(*club.friends)
    Phone(club, page, club.ann).open(match)
    expect(page.locator("#way-on")).to_be_visible()
    for width, height in ((390, 660), (360, 600)):
        page.set_viewport_size({"width": width, "height": height})
        for card in ("R4", "I1", "Y5", "V1"):
            expect(page.locator(f".palette [data-card={card}]")).to_be_in_viewport(ratio=0.95)
