import pytest


@pytest.fixture
def page(browser, monkeypatch):
    """A tab that fails the test if a script throws or the security policy blocks anything."""
    # Playwright keeps an event loop in this thread, which Django takes for async code.
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
    tab, errors = browser.new_page(), []
    tab.on("pageerror", errors.append)
    tab.on("console", lambda said: "Security Policy" in said.text and errors.append(said.text))
    yield tab
    assert not errors
