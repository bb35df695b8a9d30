"""The Descent page in a real browser."""

import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from linreg.wording import number
from scripts.browser import PLAYER, redrawing, serving, wait_for_drawing
from tests.browser.actions import (
    choose,
    drag,
    go_to,
    in_view,
    on_page,
    stage,
    step,
    type_rate,
    upload,
    wait_for_view,
)


def test_the_first_screen_holds_the_verdict_the_equation_and_four_views(descent):
    expect(descent.get_by_text("θ₀ is 7% short")).to_be_in_viewport(ratio=1)
    expect(descent.locator(".equation")).to_have_text("profit = −3.630 + 1.166 × population")
    expect(descent.locator(".worksheet")).to_contain_text("= −3.6302914")
    for view in ("data", "cost", "contours", "surface"):
        expect(descent.locator(f'[data-view="{view}"]')).to_be_in_viewport(ratio=1)


def test_an_upload_is_fitted_and_a_bad_one_leaves_it_in_place(descent):
    with redrawing(descent):
        upload(descent, "line.txt", "1,3.1\n2,4.9\n3,6.9\n4,9.1\n")
    fit = "column 2 = 1.000 + 2.000 × column 1"
    expect(descent.locator(".equation")).to_have_text(fit)
    upload(descent, "words.csv", "a,b\nred,green\nblue,pink\n")
    expect(descent.get_by_role("alert")).to_contain_text("“words.csv” cannot be used")
    for link in ("Data", "Descent"):
        go_to(descent, link)
    expect(descent.locator(".equation")).to_have_text(fit)


def test_play_pause_and_the_keyboard(descent):
    assert step(descent) == 1500
    descent.get_by_role("button", name="Play", exact=True).click()
    descent.wait_for_function(
        f"{{ const s = document.querySelector('{PLAYER}').dataset.step; s > 2 && s < 1500 }}"
    )
    descent.get_by_role("button", name="Pause").click()
    paused = step(descent)
    descent.keyboard.press("ArrowRight")
    assert step(descent) == paused + 1
    descent.keyboard.press("Home")
    expect(descent.locator(".equation")).to_have_text("profit = 0 + 0 × population")
    descent.keyboard.press("Shift+ArrowRight")
    assert step(descent) == 10


def test_dragging_on_the_contours_moves_the_start(descent):
    drag(descent, on_page(descent, "contours", -2, 0.5), on_page(descent, "contours", -8, 2))
    descent.get_by_text("Start and solver settings").click()
    descent.wait_for_function(
        f"document.querySelector('{PLAYER}').player.views[2].marks[0].x[0] < -7.9"
    )
    for symbol, dragged_to in (("θ₀", -8), ("θ₁", 2)):
        field = descent.get_by_role("spinbutton", name=f"Start {symbol}")
        expect(field).not_to_have_value("")  # as it is for an instant, when new
        assert float(field.input_value()) == pytest.approx(dragged_to, abs=0.05)


def test_hovering_the_path_names_the_step(descent):
    descent.mouse.move(*on_page(descent, "contours", 0.058391, 0.653288))
    tip = stage(descent, "contours").locator(".tip")
    expect(tip).to_have_text("Step 1 θ₀ = 0.0583914 θ₁ = 0.653288 J = 6.73719")


@pytest.mark.parametrize("scale", [1, 2])
@pytest.mark.parametrize("view", ["data", "contours", "surface"])
def test_the_overlay_lines_up_with_what_plotly_draws(visit, view, scale):
    """Plotly draws a magenta dot where the overlay's line or path begins; pixels are compared."""
    page = visit(device_scale_factor=scale)
    wait_for_drawing(page)
    box = stage(page, view).bounding_box()
    if view == "surface":
        drag(page, (box["x"] + 200, box["y"] + 150), (box["x"] + 260, box["y"] + 165))
    page.set_viewport_size({"width": 1300, "height": 860})
    page.wait_for_timeout(1500)  # the camera eases to a stop, and Streamlit's layout with it
    point = {"data": [15, 13], "contours": [2, 2], "surface": [-3, 1, 30]}[view]
    in_view(
        page,
        view,
        f"""(async () => {{
          const [x, y, z] = {point}.map((value) => [value]);
          const type = z ? "scatter3d" : "scatter";
          const marker = {{ color: "#ff00ff", size: z ? 4 : 8 }};
          const {{ Plotly }} = view.player;
          await Plotly.addTraces(view.plot, {{ type, mode: "markers", x, y, z, marker }});
          view.marks = [];
          view.reproject();
        }})()""",
    )
    plotlys = centre_of(stage(page, view), (255, 0, 255))
    in_view(
        page,
        view,
        f"""(() => {{
          const [x, y, z] = {point}.map((value) => [value]);
          view.player.legend.runners[0].colour = "#00ff00";
          view.marks = [{{ shape: "path", x, y, z, runner: 0 }}];
          view.reproject();
        }})()""",
    )
    assert centre_of(stage(page, view), (0, 255, 0)) == pytest.approx(plotlys, abs=1.5 * scale)


def centre_of(element, colour):
    pixels = np.array(Image.open(io.BytesIO(element.screenshot())).convert("RGB"), dtype=int)
    matches = np.argwhere(np.abs(pixels - colour).max(axis=2) < 60)
    assert len(matches) > 8
    return matches.mean(axis=0).tolist()


def test_zoom_and_camera_survive_a_change_of_settings(descent):
    drag(descent, on_page(descent, "cost", 100, 20), on_page(descent, "cost", 600, 3))
    box = stage(descent, "surface").bounding_box()
    eye = "Object.values(view.plot._fullLayout.scene._scene.getCamera().eye)"
    untouched = in_view(descent, "surface", eye)
    drag(descent, (box["x"] + 200, box["y"] + 150), (box["x"] + 290, box["y"] + 150))
    descent.wait_for_timeout(1000)  # the camera eases to a stop
    turned = in_view(descent, "surface", eye)
    assert turned != pytest.approx(untouched, abs=0.1)
    type_rate(descent, "0.03")  # diverges, which changes both figures
    assert in_view(descent, "surface", eye) == pytest.approx(turned, abs=0.01)
    assert in_view(descent, "cost", "view.plot.layout.xaxis.range") == pytest.approx(
        [100, 600], abs=8
    )


def test_the_3d_view_is_handed_on_to_the_next_page_and_shows_its_data(descent):
    in_view(descent, "surface", "void (view.plot.usedBefore = true)")
    go_to(descent, "Model")
    wait_for_view(descent, "fit")
    choose(descent, "Dataset", "House prices (synthetic)")
    descent.wait_for_url("**data=houses**")
    go_to(descent, "Compare")
    wait_for_view(descent, "surface")
    assert in_view(descent, "surface", "view.plot.usedBefore")
    assert in_view(descent, "surface", "view.plot.layout.scene.zaxis.range[1]") > 1e9
    assert in_view(descent, "surface", "view.plot.layout.height === view.stage.clientHeight")
    expect(stage(descent, "surface")).to_have_css("opacity", "1")


def test_a_choice_in_a_heading_changes_the_view(descent):
    with redrawing(descent):
        descent.get_by_role("combobox", name="Scale", exact=True).select_option("Log of the excess")
    expect(stage(descent, "cost")).to_contain_text("J above the least cost")


@pytest.mark.parametrize("view", ["contours", "surface"])
def test_a_saved_image_has_the_path_in_it(descent, view):
    stage(descent, view).hover()
    with descent.expect_download() as download:
        stage(descent, view).get_by_role("button", name="Save as an image").click()
    pixels = np.array(Image.open(download.value.path()).convert("RGB"), dtype=int)
    assert (pixels[..., 0] - pixels[..., 2] > 150).sum() > 200  # the orange path
    assert (pixels[..., 2] - pixels[..., 0] > 25).sum() > 5000  # the blue bowl


def test_without_webgl_the_2d_views_work_and_the_3d_one_says_why(visit):
    page = visit(
        before="""const real = HTMLCanvasElement.prototype.getContext;
        HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
          return kind.includes("webgl") ? null : real.call(this, kind, ...rest);
        };"""
    )
    wait_for_drawing(page)
    assert "needs WebGL" in stage(page, "surface").locator(".plot").get_attribute("data-missing")
    type_rate(page, "0.02")
    expect(stage(page, "data").locator(".point")).to_have_count(97)


def test_a_deep_link_works_on_a_cold_server_under_a_base_path(visit):
    with serving("--server.baseUrlPath=/class/tools") as cold:
        page = visit("/class/tools/compare", url=cold.url)
        expect(page).to_have_title("Compare · linreg")
        wait_for_drawing(page)
        page.get_by_role("link", name="Descent").click()
        expect(page.locator(".equation")).to_contain_text("profit")
        wait_for_drawing(page)


def test_the_browser_writes_numbers_as_python_does(descent):
    rng = np.random.default_rng(0)
    values = [0.0, 9999.6, 0.99996, *(rng.uniform(1, 10, 200) * 10.0 ** rng.integers(-9, 14, 200))]
    written = descent.evaluate(
        """async (values) => {
          const { name } = performance.getEntriesByType("resource").find((entry) =>
            entry.name.endsWith("/readouts.js"));
          const { magnitude } = await import(name);
          return values.map((value) => magnitude(value, 4));
        }""",
        [float(value) for value in values],
    )
    assert written == [number(value) for value in values]
