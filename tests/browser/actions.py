"""What a user does to the app, and what they see."""

from playwright.sync_api import expect

from scripts.browser import PLAYER, redrawing


def step(page):
    return float(page.locator(PLAYER).get_attribute("data-step"))


def stage(page, view):
    return page.locator(f'[data-view="{view}"] .stage')


def in_view(page, view, code):
    """Evaluates `code` with `view` bound to the player's own object for that view."""
    player = f"document.querySelector('[data-view={view}]').closest('.linreg-player').player"
    find = f"{player}.views.find(v => v.spec.name === '{view}')"
    return page.evaluate(f"(() => {{ const view = {find}; return {code}; }})()")


def on_page(page, view, *point):
    stage(page, view).scroll_into_view_if_needed()
    box = stage(page, view).bounding_box()
    x, y = in_view(page, view, f"view.projection.point(...{list(point)})")
    return box["x"] + x, box["y"] + y


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=8)
    page.mouse.up()


def type_rate(page, rate):
    with redrawing(page):
        type_in(page, "Exact α", rate)


def upload(page, name, text, area="stSidebar"):
    file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
    page.get_by_test_id(area).locator("input[type=file]").set_input_files(file)


def choose(page, menu, option):
    page.get_by_role("combobox", name=menu).click()
    page.get_by_role("option", name=option, exact=True).click()


def go_to(page, name):
    page.get_by_role("link", name=name, exact=True).click()
    expect(page).to_have_title(f"{name} · linreg")


def type_in(page, label, text):
    page.get_by_role("spinbutton", name=label, exact=True).fill(text)
    page.keyboard.press("Enter")


def downloaded(page, label):
    with page.expect_download() as download:
        page.get_by_role("button", name=label).click()
    return download.value.path()


def wait_for_view(page, view):
    page.locator(f'.linreg-player:not([data-drawn="0"]) [data-view="{view}"]').first.wait_for()
