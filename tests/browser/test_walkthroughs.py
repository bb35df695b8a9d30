"""Four people use the app from start to finish."""

import pandas as pd
import pytest
from playwright.sync_api import expect

from linreg.datasets import FOLDER
from scripts.browser import PLAYER, redrawing, wait_for_drawing
from tests.browser.actions import (
    choose,
    downloaded,
    drag,
    go_to,
    in_view,
    on_page,
    step,
    type_in,
    type_rate,
    upload,
    wait_for_view,
)

PATHS = "view.marks.filter(m => m.shape === 'path').map(m => [m.x[0], m.x.at(-1), m.y.at(-1)])"
# Holds back the server's messages from the first that mentions `holdAfter`, until `release()`.
SLOW_NETWORK = """window.WebSocket = class extends WebSocket {
  addEventListener(kind, listener) {
    super.addEventListener(kind, kind !== "message" ? listener : (event) => {
      const text = new TextDecoder().decode(event.data);
      if (window.held?.length || text.includes(window.holdAfter ?? "\\0never")) {
        held.push({ text, deliver: () => listener(event) });
      } else listener(event);
    });
  }
};
window.release = () => {
  window.holdAfter = null;
  for (const { deliver } of held.splice(0)) deliver();
};"""


def test_a_student_checks_homework(descent):
    page, homework = descent, (FOLDER / "houses.csv").read_text().partition("\n")[2]
    with redrawing(page):
        upload(page, "ex1data2.txt", homework)
    type_rate(page, "0.01")
    expect(page.get_by_role("spinbutton", name="Iterations")).to_have_value("1500")
    new_theta = page.locator(".worksheet td:last-child")
    expect(new_theta).to_have_text(["= 340,412.563", "= 109,370.057", "= −6,500.61510"])

    page.get_by_role("radio", name="Off").click()
    expect(page.get_by_text("Diverged at α = 0.01: unscaled features")).to_be_visible()
    page.get_by_role("button", name="Turn scaling on").click()
    expect(page.get_by_text("Converged at step")).to_be_visible()

    go_to(page, "Model")
    page.get_by_role("tab", name="Predict").click()
    type_in(page, "column 1", "1650")
    type_in(page, "column 2", "3")
    expect(page.get_by_text("Predicted column 3 = 293,081")).to_be_visible()


def test_a_teacher_shares_a_race(visit, tmp_path):
    page = visit("/compare")
    wait_for_drawing(page)
    page.get_by_role("radio", name="4", exact=True).click()
    expect(page.get_by_role("combobox", name="Solver")).to_have_value("Mini-batch gradient descent")
    with redrawing(page):
        choose(page, "Solver", "Stochastic gradient descent")
    drag(page, on_page(page, "contours", -2, 0.5), on_page(page, "contours", 2, 2))
    page.wait_for_function("new URLSearchParams(location.search).get('start')?.split(',')[0] > 1.9")
    page.get_by_role("button", name="Share").click()
    link = page.get_by_test_id("stCode").inner_text().strip()
    assert link == page.url
    race = in_view(page, "contours", PATHS)
    assert [path[0] for path in race] == pytest.approx([2] * 4, abs=0.05)

    fresh = visit("/compare?" + link.partition("?")[2])
    wait_for_drawing(fresh)
    assert in_view(fresh, "contours", PATHS) == race

    saved = downloaded(page, "Offline player").rename(tmp_path / "race.html")
    offline = visit(saved.as_posix(), url="file://", offline=True)
    wait_for_drawing(offline)
    assert in_view(offline, "contours", PATHS) == race
    offline.get_by_role("button", name="Play", exact=True).click()
    expect(offline.locator(PLAYER)).not_to_have_attribute("data-step", "1500")
    expect(offline.get_by_role("button", name="4 Stochastic")).to_be_visible()


def test_an_analyst_fits_a_messy_file(descent):
    page = descent
    rows = [
        f"{'Nord' if n % 2 else 'Süd'};{n},5;{'' if n == 4 else 2 * n + 1 + 10 * (n % 2) + n % 3}"
        for n in range(1, 25)
    ]
    with redrawing(page):
        upload(page, "sales.csv", "\n".join(["Sales report", "", "region;spend;sales", *rows]))
    expect(page.get_by_text("1 of 24 rows has no “sales” and is left out.")).to_be_visible()
    go_to(page, "Data")
    expect(page.get_by_text("Skipped 1 title line")).to_be_visible()
    choose(page, "Features", "region")
    page.keyboard.press("Escape")

    go_to(page, "Model")
    expect(page.get_by_role("rowheader", name="[region = Süd]")).to_be_visible()
    wait_for_view(page, "residuals")
    assert in_view(page, "residuals", "Math.max(...view.plot._fullData[1].y.map(Math.abs))") < 1.3
    page.get_by_role("tab", name="Predict").click()
    upload(page, "new.csv", "region;spend\nnord;10,5\nSüd;99,5\n", area="stMain")
    predictions = pd.read_csv(downloaded(page, "Predictions (CSV)"))
    assert predictions["predicted sales"].tolist() == pytest.approx([32, 200], abs=1.5)
    assert predictions["extrapolation"].notna().tolist() == [False, True]


def test_someone_changes_everything_in_mid_playback(descent):
    page, equation = descent, descent.locator(".equation")
    with redrawing(page):
        upload(page, "mine.csv", "a,b\n1,3.1\n2,4.9\n3,6.9\n4,9.1\n")
    page.get_by_role("button", name="Play", exact=True).click()
    choose(page, "Dataset", "Palmer penguins")
    choose(page, "Solver", "Adam")
    choose(page, "Target", "bill length")
    page.get_by_text("Model shape").click()
    type_in(page, "Polynomial degree", "2")
    expect(equation).to_contain_text("flipper length²")
    expect(equation).to_contain_text("bill length =")
    page.locator(PLAYER).press("End")
    assert step(page) == in_view(page, "cost", "view.marks[0].x.at(-1)")

    for name in ("Compare", "Learn", "Model", "Data"):
        go_to(page, name)
    page.go_back()
    expect(page).to_have_title("Model · linreg")
    go_to(page, "Descent")
    upload(page, "picture.csv", "%PDF-1.7")
    expect(page.get_by_role("alert")).to_contain_text("This is a PDF")
    expect(equation).to_contain_text("flipper length²")
    choose(page, "Dataset", "Your data: mine.csv")
    page.wait_for_url("**data=upload**")
    expect(equation).to_contain_text("× a")

    page.reload()
    expect(page.get_by_text("Upload that file")).to_be_visible()
    upload(page, "mine.csv", "a,b\n1,3.1\n2,4.9\n3,6.9\n4,9.1\n")
    expect(equation).to_have_text("b = 1.000 + 2.000 × a")
    expect(page.get_by_role("combobox", name="Solver")).to_have_value("Adam")
    expect(page.get_by_test_id("stException")).to_have_count(0)


def test_a_click_on_an_outdated_page_does_not_undo_an_upload(visit):
    page = visit(before=SLOW_NETWORK)
    wait_for_drawing(page)
    page.evaluate("window.held = []; window.holdAfter = 'mine.csv'")
    upload(page, "mine.csv", "a,b\n1,3.1\n2,4.9\n3,6.9\n4,9.1\n")
    page.wait_for_function("held.some(({ text }) => text.includes('Cauchy'))")  # the page's end
    expect(page.locator(".equation")).to_contain_text("profit")
    page.get_by_role("slider", name="Learning rate").press("ArrowLeft")
    page.wait_for_function("held.filter(({ text }) => text.includes('Cauchy')).length > 1")
    page.evaluate("release()")
    page.wait_for_url("**learning_rate:0.008**")
    assert "data=upload" in page.url
    expect(page.locator(".equation")).to_contain_text("× a")

    choose(page, "Dataset", "Restaurant profit (synthetic)")  # the old value, and now meant
    expect(page.locator(".equation")).to_contain_text("profit")


def test_two_visitors_never_see_each_others_data(visit):
    pages = {slope: visit() for slope in (2, 3)}
    for slope, page in pages.items():
        upload(page, "same.csv", "x,y\n" + "".join(f"{x},{slope * x + 5}\n" for x in range(9)))
    for slope, page in pages.items():
        expect(page.locator(".equation")).to_have_text(f"y = 5.000 + {slope}.000 × x")
    third = visit()
    third.get_by_role("combobox", name="Dataset").click()
    expect(third.get_by_role("option").first).to_contain_text("Restaurant profit")


def test_the_offline_page_keeps_names_as_text(descent, visit, tmp_path):
    name = "</script><img src=x.png>$title"
    with redrawing(descent):
        upload(descent, "odd.csv", f"{name},y\n1,2\n2,5\n3,6\n")
    descent.get_by_role("button", name="Share").click()
    saved = downloaded(descent, "Offline player").rename(tmp_path / "odd.html")
    offline = visit(saved.as_posix(), url="file://", offline=True)
    for part in ("h1", ".equation", '[data-view="data"] .xtitle'):
        expect(offline.locator(part)).to_contain_text(name)
    expect(offline.locator("img")).to_have_count(0)


def test_the_controls_show_the_same_choices_on_every_page(visit):
    page = visit("/?data=houses&features=bedrooms&scaling=minmax&view=notation:weights")
    for name in ("Data", "Compare", "Model", "Descent"):
        go_to(page, name)
        page.locator('.linreg-player:not([data-drawn="0"])').first.wait_for()
        expect(page.get_by_role("combobox", name="Dataset")).to_have_value(
            "House prices (synthetic)"
        )
        expect(page.get_by_role("combobox", name="Target")).to_have_value("price")
        expect(page.get_by_test_id("stMultiSelect").first).to_contain_text("bedrooms")
        for choice in ("Min–max", "b, w"):
            expect(page.get_by_role("radio", name=choice)).to_be_checked()
