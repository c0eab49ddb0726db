import shutil

import pytest

from tests.replay import staged


@pytest.fixture(scope="session")
def staged_file(tmp_path_factory):
    return staged.record(tmp_path_factory.mktemp("staged") / "game.rec")


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or pytest.skip("chromium is not on the PATH")
    api = pytest.importorskip("playwright.sync_api")
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def open_page(browser):
    """Opens a file with the network off, and fails the test on any error or request."""
    context = browser.new_context(viewport={"width": 1440, "height": 900}, offline=True)
    problems = []

    def opened(path, ready="body[data-frame]"):
        page = context.new_page()
        page.on("pageerror", lambda error: problems.append(error))
        page.on("console", lambda line: line.type == "error" and problems.append(line.text))
        page.on("request", lambda sent: sent.url.startswith("http") and problems.append(sent.url))
        page.goto(path.as_uri())
        page.wait_for_selector(ready)
        return page

    yield opened
    context.close()
    assert not problems
