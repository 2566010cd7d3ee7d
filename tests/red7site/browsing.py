"""Using the admin in a browser."""


def choose(page, verb):
    """Opens a verb of the page, from under "More" if need be."""
    link = page.locator(".offered").get_by_role("link", name=verb, exact=True)
    if not link.count():
        page.locator(".offered summary").click()
    link.click()


def fits(page):
    """Whether the page needs no scrolling sideways."""
    page.wait_for_load_state()
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")
