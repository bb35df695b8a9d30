"""The Data page in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from scripts.browser import PLAYER

MARKUP = [
    "<b>x</b>",
    "**x**",
    "![a](x.png)",
    "$x$",
    "%{x}",
    ":red[x]",
    ":smile:",
    "www.example.test",
]
MADE_FROM_MARKUP = (
    "a[href*='example'], img[src*='x.png'], annotation:text-is('x'), "
    ".stMarkdownColoredText:text-is('x'), "
    "b:text-is('x'), strong:text-is('x'), tspan[style*='bold']"
)


def upload(page, name, text):
    file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
    page.locator("input[type=file]").first.set_input_files(file)


def pick(page, label, option):
    page.get_by_role("combobox", name=label).click()
    page.get_by_role("option", name=option, exact=True).click()


def shows(locator, text):
    # Markdown is kept from finding links and emoji by an invisible character.
    letters = (r"\s" if letter == " " else re.escape(letter) for letter in text)
    expect(locator).to_contain_text(re.compile("\u2060?".join(letters)), timeout=20_000)


def made_from_markup(page):
    found = page.locator(MADE_FROM_MARKUP).or_(page.get_by_text("😄"))
    return found.evaluate_all("nodes => nodes.map(node => node.outerHTML)")


@pytest.fixture
def data(visit):
    page = visit("/data")
    page.set_default_timeout(20_000)
    page.locator('[data-view="pair"] .point').first.wait_for()
    return page


def test_names_and_cells_stay_text_on_the_data_and_descent_pages(data):
    # Each name is a column of numbers with a gap, so that a note names it too.
    lines = [["kind", *MARKUP, "y"]]
    for row in range(48):
        cells = ["" if row == n else str((row + 2) ** (n + 1) % 53) for n in range(len(MARKUP))]
        lines.append([MARKUP[row % len(MARKUP)], *cells, str(row * row % 31)])
    upload(data, "**x** :smile: $x$.csv", "\n".join(map(",".join, lines)))
    shows(data.locator(".st-key-data-about"), "**x** :smile: $x$.csv")
    expect(data.locator('[data-view="pair"] .title')).to_have_text(MARKUP[:6])
    ticks = [name if len(name) < 15 else name[:13] + "…" for name in MARKUP]
    expect(data.locator('[data-view="correlations"] .ytick')).to_have_text(["y", *ticks])
    pick(data, "Columns to draw", "7 to 9 of 9")
    levels = data.locator('[data-view="pair"]').last.locator(".xtick")
    expect(levels).to_have_count(len(MARKUP))
    assert set(levels.all_text_contents()) == set(ticks)
    for name in MARKUP:
        shows(data.get_by_test_id("stDataFrame").last, name)
    assert not made_from_markup(data)
    expect(data.get_by_role("button", name="Download as CSV")).to_have_count(0)
    cell = data.locator('[data-view="correlations"] .heatmap-label').nth(len(MARKUP) + 3)
    cell.hover(force=True)
    shows(data.locator(".hovertext"), MARKUP[0] + MARKUP[1])

    data.get_by_role("link", name="Descent").click()
    for name in MARKUP[:5]:
        shows(data.locator(".st-key-notes"), f"“{name}”")
    for name in MARKUP:
        pick(data, "Target", name)
        shows(data.locator(f"{PLAYER} .equation"), f"{name} =")
        expect(data.locator('[data-view="data"] .ytitle')).to_have_text(f"predicted {name}")
        assert not made_from_markup(data)

    data.get_by_role("link", name="Data", exact=True).click()
    for name in MARKUP:
        pick(data, "Target", name)
        shows(data.locator(".st-key-pictures-heading"), f"“{name}” against")
        expect(data.locator('[data-view="correlations"] .ytick').first).to_contain_text(name[:13])
        assert not made_from_markup(data)


def test_cells_quoted_in_a_refusal_stay_text(data):
    for name in MARKUP:
        upload(data, "words.csv", f"{name},b\n{name},d\n{name},f\n")
        shows(data.locator(".st-key-messages"), f"“{name}”")
        assert not made_from_markup(data)


def test_a_refused_file_is_rescued_from_the_descent_page(descent):
    upload(descent, "codes.csv", "x~y\n1~2\n2~5\n3~6\n")
    descent.get_by_role("link", name="Read it another way").click()
    expect(descent.get_by_role("heading", name="Restaurant profit")).to_be_visible(timeout=20_000)
    descent.get_by_role("textbox", name="Other separator").fill("~")
    descent.keyboard.press("Enter")
    expect(descent.get_by_role("heading", name="codes")).to_be_visible(timeout=20_000)


def test_pasted_cells_are_drawn_and_a_typed_code_becomes_a_gap(data):
    data.get_by_text("Paste a table").click()
    data.get_by_role("textbox", name="Cells or text").fill("a\tb\n1\t2\n2\t77\n3\t7\n4\t8\n")
    data.get_by_role("button", name="Use this table").click()
    points = data.locator('[data-view="pair"] .point')
    expect(points).to_have_count(4, timeout=20_000)
    data.get_by_text("How the file is read").click()
    # A menu closes if the panel moves under it.
    expect(data.get_by_text("Keep every row")).to_be_in_viewport(ratio=1)
    data.wait_for_function("document.getAnimations().length === 0")
    data.get_by_role("combobox", name="Missing codes").click()
    data.keyboard.type("77")
    data.get_by_role("option", name="Add: 77").click()
    expect(points).to_have_count(3, timeout=20_000)
