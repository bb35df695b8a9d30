"""Every page for every visitor: screen readers, phones and projectors."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from scripts.browser import redrawing, wait_for_drawing
from tests.browser.actions import in_view, on_page, step

OUR_MARKUP = ".linreg-player, .text-table, .headline-equation"
PAGES = ["/?data=houses", "/compare", "/model", "/data", "/learn"]


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("path", PAGES)
def test_axe_finds_nothing_serious_in_our_markup(visit, path, scheme):
    page = visit(path, color_scheme=scheme, viewport={"width": 1280, "height": 720})
    player = page.locator('.linreg-player:not([data-drawn="0"])').first
    expect(player).to_have_attribute("data-theme", scheme)
    found = Axe().run(page, context=OUR_MARKUP).response["violations"]
    assert [(v["id"], v["nodes"]) for v in found if v["impact"] in {"serious", "critical"}] == []


def test_on_a_phone_the_views_stack_and_a_tap_moves_the_start(visit):
    page = visit(viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True)
    wait_for_drawing(page)
    boxes = [view.bounding_box() for view in page.locator(".view").all()]
    assert len({box["x"] for box in boxes}) == 1
    assert all(box["x"] + box["width"] <= 390 for box in boxes)
    with redrawing(page):
        page.touchscreen.tap(*on_page(page, "contours", -8, 2))
    assert in_view(page, "contours", "view.marks[0].x[0]") == pytest.approx(-8, abs=0.2)


def test_a_projector_shows_all_four_views_even_with_a_note_and_a_long_equation(visit):
    link = "/?data=penguins&features=species,sex,flipper+length"
    page = visit(link, viewport={"width": 1280, "height": 720})
    wait_for_drawing(page)
    for view in page.locator(".view .stage").all():
        expect(view).to_be_in_viewport(ratio=1)


def test_with_reduced_motion_playback_moves_in_a_few_jumps(visit):
    page = visit(reduced_motion="reduce")
    wait_for_drawing(page)
    page.get_by_role("combobox", name="Speed").select_option("4")
    page.evaluate("""() => {
      window.seen = new Set();
      const root = document.querySelector(".linreg-player");
      new MutationObserver(() => seen.add(root.dataset.step)).observe(root, { attributes: true });
    }""")
    page.get_by_role("button", name="Play", exact=True).click()
    page.wait_for_function("seen.size > 1 && seen.has('1500')")
    assert step(page) == 1500
    assert page.evaluate("seen.size") <= 7
