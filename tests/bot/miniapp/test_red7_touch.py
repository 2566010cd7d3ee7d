"""Red7 in the app, in a browser."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from games.matches.models import Seat
from tests.bot.miniapp.phone import Phone
from tests.bot.miniapp.touch import lay, play


def expect_cards(page, where, names):
    shown = page.locator(f"{where} [data-card]")
    expect(shown).to_have_text(names.split())


def test_a_turn_is_tried_without_the_network_and_then_confirmed(club, stack, page):
    stack("R5 O6 G1 I2 / V2", "O5 R6 G4 / Y3")
    phone = Phone(club, page, club.ann).open(club.begin(club.ann, club.bob))
    confirm, prompt = page.locator(".confirm"), page.locator(".prompt")
    expect(phone.button("Red 5, can keep you in")).to_have_attribute("data-card", "R5")
    page.context.set_offline(True)

    lay(page, "discard I2")
    expect(prompt).to_have_text("That is allowed only if you then lead.")
    phone.receive("back_button_pressed")
    lay(page, "play I2")
    expect(confirm).to_have_text("End turn and go out")
    expect(page.locator("[data-rule=O] .leader")).to_have_text("You")
    expect(page.locator(".hand [data-mark]")).to_have_text(["O6", "G1"])
    lay(page, "discard O6")
    expect_cards(page, ".own .counting", "I2 V2")
    expect(page.locator(".canvas")).to_contain_text("most of one number")
    expect(confirm).to_have_text("End turn: you lead · 4 pts")
    confirm.click()
    expect(page.locator("#trouble")).not_to_be_empty()
    expect_cards(page, ".hand", "R5 G1")

    phone.button("Undo").click()
    phone.button("Undo").click()
    lay(page, "pass")
    expect(confirm).to_have_text("Yes, give up: 3 pts to your opponent")
    page.keyboard.press("Escape")
    page.context.set_offline(False)
    assert club.steps() == []

    for key in ("ArrowRight", "ArrowRight", "Enter", "Enter", "Enter"):
        page.keyboard.press(key)
    expect(phone.title).to_have_text("Bob to play")
    assert club.steps() == ["play R5", "end"]


def test_action_cards_and_a_draw_that_is_asked_about_first(club, stack, page):
    stack("R5 O5 Y7 G1 V3 B2 I4 / V2", "R7 O7 G4 B4 / Y3", deck="B6")
    phone = Phone(club, page, club.ann).open(club.begin(club.ann, club.bob, options="actions=on"))
    lay(page, "play R5", "play O5", "play Y7")
    expect(page.locator(".prompt")).to_contain_text("The 7 sheds")
    play(page, ["deck V2"])
    club.say(club.bob, "/play R7 deck Y3")
    expect(phone.title).to_have_text("Your turn")
    expect_cards(page, ".pile", "Y3")

    lay(page, "play V3")
    expect(page.locator(".confirm")).to_have_text("Play it and draw")
    assert club.steps()[-1] == "end"
    play(page, [])
    expect_cards(page, ".hand", "I4 Y3 B2 G1")
    expect(page.locator(".hand [data-card=Y3]")).to_be_focused()
    play(page, ["discard B2"])
    assert club.steps()[-2:] == ["play V3", "discard B2"]


def test_with_four_turns_are_lined_up_and_a_draft_outlasts_anothers_move(club, stack, page):
    stack("O6 G2 / Y4", "G1 O2 B2 / O4", "Y6 I2 / I1", "B6 G6 / R4")
    match = club.begin(club.ann, club.bob, club.cat, club.dan, options="actions=on scoring=basic")
    phone = Phone(club, page, club.bob).open(match)
    play(page, ["play B2"])
    play(page, ["play O2"])
    phone.button("Withdraw: play Orange 2").click()
    expect(page.locator(".plans button")).to_have_text(["play B2"])
    assert Seat.objects.get(number=1).lined_up == [["play B2", "end"]]

    lay(page, "play G1")
    club.say(club.ann, "/play O6")
    expect(phone.title).to_have_text("Your turn")
    expect(page.locator(".prompt")).to_contain_text("The 1 takes")
    lay(page, "take O6")
    expect_cards(page, ".pile", "O6")
    for theme in ("light", "dark"):
        phone.set_theme(theme)
        # To preload, axe would inline the imported styles, which the policy forbids.
        found = Axe().run(page, options={"preload": False}).response["violations"]
        assert not [each for each in found if each["impact"] in ("serious", "critical")]
    play(page, ["discard B2"])
    assert club.steps()[2:] == ["play G1", "take O6", "discard B2"]


def test_what_was_missed_is_played_back_once_and_gives_way_to_a_tap(club, stack, page):
    stack("R5 G1 / V2", "R6 B3 / Y3")
    stack("O5 O6 O7 / V1", "I5 I6 I7 / Y4")
    match = club.begin(club.ann, club.bob)
    club.say(club.ann, "/play R5")
    club.say(club.bob, "/play R6")
    page.clock.install(time=0)
    page.clock.pause_at(1000)
    phone = Phone(club, page, club.ann, motion=True).open(match)
    theirs, banner = ".rival", page.locator(".banner")
    expect_cards(page, theirs, "Y3")
    page.clock.run_for(500)
    expect_cards(page, theirs, "R6 Y3")
    page.clock.run_for(1000)
    expect(banner).to_have_text("Bob · won round 1 with R6: 6 points")

    lay(page, "play O5")
    expect(banner).to_be_hidden()
    expect_cards(page, theirs, "Y4")
    expect(page.locator(".confirm")).to_have_text("End turn: you lead · 5 pts")

    phone.open(match)
    expect_cards(page, theirs, "Y4")
    expect(page.locator(".news")).to_contain_text("Bob · won round 1, +6")
    page.locator(".news").click()
    expect(page.get_by_role("dialog", name="Turns")).to_contain_text("Bob: played R6")
