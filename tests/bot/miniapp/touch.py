"""Red7 in the app, played with a finger."""

# Where the card of each step is picked up.
FROM = {
    "play": ".hand",
    "discard": ".hand",
    "take": ".palette",
    "canvas": ".palette",
    "deck": ".palette",
}


def lay(page, *steps):
    """Composes steps such as "play R7", and confirms nothing."""
    for step in map(str, steps):
        verb, _, card = step.partition(" ")
        if verb == "pass":
            page.locator(".give-up").click()
        elif card:
            page.locator(f"{FROM[verb]} [data-card={card}][role=button]").click()
            if verb != "take":
                page.locator(f'[data-step="{step}"]').click()


def play(page, steps):
    """Plays a turn, or lines it up, and returns when the server has answered.

    The table on show must be the present one. A turn stops at a 3 that draws.
    """
    lay(page, *steps)
    with page.expect_response(lambda answer: answer.url.endswith(("/move", "/line-up"))) as sent:
        page.locator(".confirm[data-tone]").click()
    assert sent.value.ok, sent.value.text()
    page.locator(".red7.busy").wait_for(state="detached")
