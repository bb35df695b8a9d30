import os

import pytest
from playwright.sync_api import expect

from scripts import browser as driver

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def browser():
    if driver.find_browser() is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(driver.NO_BROWSER)
    with driver.browsing() as launched:
        yield launched


@pytest.fixture(scope="session")
def server(browser):
    with driver.serving() as running:
        yield running


@pytest.fixture
def visit(browser, server):
    """Opens a path in a fresh browser. A script error or a request to another host fails."""
    contexts, faults = [], []

    def open_path(path="/", *, url=server.url, before=None, **options):
        options.setdefault("viewport", {"width": 1440, "height": 900})
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.set_default_timeout(driver.PATIENCE * 1000)
        local = (url, "data:", "blob:", "file:")
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("request", lambda request: request.url.startswith(local) or faults.append(request))
        if before:
            page.add_init_script(before)
        page.goto(url + path)
        return page

    yield open_path
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def descent(visit):
    page = visit()
    driver.wait_for_drawing(page)
    return page
