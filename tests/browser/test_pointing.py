"""The legend, the sweep and the lessons, under the pointer."""

from playwright.sync_api import expect

from scripts.browser import redrawing, wait_for_drawing
from tests.browser.actions import drag, in_view, on_page, wait_for_view

HANDLES = "[...view.marks.at(-1).x].map((x, i) => [x, view.marks.at(-1).y[i]].map(Math.round))"


def test_the_legend_hides_and_highlights_a_run_in_every_view(visit):
    page = visit("/compare")
    wait_for_drawing(page)
    entry, views = (
        page.get_by_role("button", name="2 Momentum"),
        ("data", "cost", "contours", "surface"),
    )

    def pictures():
        return [in_view(page, view, "view.canvas.toDataURL()") for view in views]

    page.wait_for_timeout(500)  # for the 3D camera to come to rest
    usual = pictures()
    entry.hover()
    highlighted = pictures()
    entry.click()
    hidden = pictures()
    assert all(len(set(three)) == 3 for three in zip(usual, highlighted, hidden, strict=True))
    entry.click()
    page.mouse.move(0, 0)
    assert pictures() == usual


def test_a_point_on_the_map_loads_its_settings(visit):
    page = visit("/compare?race=momentum")
    page.get_by_role("tab", name="Learning-rate sweep").click()
    wait_for_view(page, "map")
    with redrawing(page):
        page.mouse.click(*on_page(page, "map", 0.02, 0.5))
    page.wait_for_url("**momentum:0.5**")
    assert 0.018 < float(page.get_by_role("spinbutton", name="Exact α").input_value()) < 0.022


def test_dragging_the_line_solves_the_first_lesson(visit):
    page = visit("/learn?lesson=hypothesis")
    wait_for_drawing(page)
    drag(page, on_page(page, "data", 1000, 200), on_page(page, "data", 1000, 187))
    drag(page, on_page(page, "data", 1900, 245), on_page(page, "data", 1900, 393))
    expect(page.get_by_text("Solved.")).to_be_visible()


def test_lessons_have_their_own_links_and_history(visit):
    page = visit("/learn?lesson=scaling&view=notation:weights")
    expect(page.get_by_text("b = 5.84")).to_be_visible()
    page.get_by_role("button", name="Next", exact=True).click()
    page.wait_for_url("**/learn?lesson=normal-equation")
    page.go_back()
    expect(page.get_by_role("heading", name="Feature scaling")).to_be_visible()
    page.get_by_role("button", name="Open on Descent").click()
    expect(page.locator(".equation")).to_contain_text("profit")
    assert "lesson" not in page.url


def test_points_in_the_sandbox_are_added_dragged_and_deleted(visit):
    page = visit("/learn?lesson=sandbox")
    wait_for_drawing(page)
    with redrawing(page):
        page.mouse.click(*on_page(page, "data", 2, 9))
    assert in_view(page, "data", HANDLES)[-1] == [2, 9]
    drag(page, on_page(page, "data", 2, 9), on_page(page, "data", 9, 1))
    expect(page.get_by_text("7 points is y = 3.2")).to_be_visible()
    page.mouse.dblclick(*on_page(page, "data", 9, 1))
    expect(page.get_by_text("6 points is y = 1.795")).to_be_visible()
