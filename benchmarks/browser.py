"""The app in headless Chromium, timed inside the page from the input to the painted picture."""

import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from playwright.sync_api import Browser, Page

from benchmarks.measuring import Result, sample_frame
from scripts.browser import PLAYER, browsing, redrawing, serving, wait_for_drawing

PLAIN_PAGE = Path(__file__).with_name("peer") / "plain_page.py"
SIX_RUNS = "&".join(
    f"race={solver}" for solver in ("momentum", "adam", "sgd", "minibatch", "rmsprop")
)
_REPEATS = 11

# Each gives a value that changes once a new result is on screen.
_OURS = (
    "[...document.querySelectorAll('.linreg-player')].map(p => p.dataset.drawn).find(n => n > 0)"
)
_PLAIN = """(() => {
  const rates = [...document.querySelectorAll('.js-plotly-plot')].map((plot) =>
    plot.querySelector('.scatterlayer .trace, .gl-container canvas') && plot._fullLayout.meta[0]);
  return rates.length === 4 && rates.every((rate) => rate && rate === rates[0]) && rates[0];
})()"""
_STOPWATCH = """() => {
  const read = () => %s, before = read();
  let began;
  for (const kind of ['keydown', 'pointerdown']) {
    addEventListener(kind, (event) => { began = event.timeStamp; }, { once: true, capture: true });
  }
  window.stopwatch = new Promise((resolve) => {
    const look = () => read() && read() !== before ? %s : setTimeout(look, 2);
    const done = () => resolve(performance.now() - began);
    look();
  });
}"""
_FIRST_PICTURE = """window.firstPicture = new Promise((resolve) => {
  const painted = () => setTimeout(() => resolve(performance.now()));
  const look = () => document.querySelector('.scatterlayer .trace')
    ? painted() : requestAnimationFrame(look);
  look();
});"""
_FRAME_RATE = """async () => {
  document.querySelector('.linreg-player .play').click();
  const began = performance.now();
  let frames = 0;
  for (; performance.now() - began < 6000; frames++) await new Promise(requestAnimationFrame);
  return frames / 6;
}"""


def results() -> Iterator[Result]:
    with browsing() as browser:
        with serving(script=PLAIN_PAGE) as server:
            page, plain_cold = _open(browser, server.url, _PLAIN)
            plain_first = page.evaluate("window.firstPicture")
            plain = _rate_changes(page, _PLAIN)
            page.close()
        with serving() as server:
            page, cold = _open(browser, server.url)
            first = page.evaluate("window.firstPicture")
            starts = {
                "the first picture": (first, plain_first),
                "all four views": (cold, plain_cold),
            }
            for what, (ours, theirs) in starts.items():
                yield Result(f"Cold start to {what}", ours, "a plain page", theirs, speedup=True)
            usual = _rate_changes(page)
            yield Result(
                "Rate changed to four views redrawn", usual, "a plain page", plain, 10, True
            )
            yield _playback("one run", page)
            yield from _other_work(page, usual)
            page.close()
            yield from _larger_work(browser, server.url, usual)


def _other_work(page: Page, usual: float) -> Iterator[Result]:
    def beside(work: str, time: float) -> Result:
        return Result(work, time, "a change of rate", usual)

    box = page.locator('[data-view="contours"] .stage').bounding_box()
    assert box
    spots = [(box["x"] + 330 + 4 * i, box["y"] + 150) for i in range(_REPEATS)]
    moves = [_timed(page, partial(page.mouse.click, *spot)) for spot in spots]
    yield beside("The start moved", statistics.median(moves))

    changes = []
    for title in ("House prices", "Palmer penguins", "Longley", "Restaurant profit"):
        page.get_by_role("combobox", name="Dataset").click()
        changes.append(_timed(page, page.get_by_role("option", name=title).click))
    yield beside("Another dataset", statistics.median(changes))

    page.get_by_role("button", name="Share").click()
    for label in ("Offline player", "Step history", "NumPy script", "Rows used"):
        button = page.get_by_role("button", name=label)
        button.hover()
        began = time.perf_counter()
        with page.expect_download() as download:
            button.click()
        download.value.path()
        yield beside(f"Download: {label}", 1000 * (time.perf_counter() - began))
    page.keyboard.press("Escape")

    for name in ("Compare", "Model", "Data", "Learn", "Descent"):
        page.evaluate(
            "document.querySelectorAll('.linreg-player').forEach(p => p.dataset.drawn = 0)"
        )
        link = page.get_by_role("link", name=name, exact=True).first
        yield beside(f"Switch to the {name} page", _timed(page, link.click))


def _larger_work(browser: Browser, url: str, usual: float) -> Iterator[Result]:
    page, _ = _open(browser, f"{url}/?run=batch,iterations:100000,learning_rate:0.0002")
    page.locator(f'{PLAYER}[data-step="100000"]').wait_for()
    yield Result("Rate changed, 100,000 steps", _rate_changes(page), "1,500 steps", usual, 4)
    page.close()

    for features in (1, 10):
        page, _ = _open(browser, url)
        with tempfile.TemporaryDirectory() as folder, redrawing(page):
            file = Path(folder) / "million.csv"
            sample_frame(1_000_000, features).round(4).to_csv(file, index=False)
            page.locator("input[type=file]").set_input_files(file)
            page.get_by_text("of 1,000,000 rows").first.wait_for()
        work = f"Rate changed, 1,000,000 × {features}"
        yield Result(work, _rate_changes(page), "97 × 1", usual, 1.5)
        page.close()

    page, _ = _open(browser, f"{url}/compare?race=batch,learning_rate:0.01&{SIX_RUNS}")
    yield Result("Rate changed in a race of six", _rate_changes(page), "one run", usual, 3)
    yield _playback("six runs", page)
    page.close()


def _open(browser: Browser, url: str, sign: str = _OURS) -> tuple[Page, float]:
    page = browser.new_page(viewport={"width": 1440, "height": 900})
    page.set_default_timeout(120_000)
    page.add_init_script(_FIRST_PICTURE)
    page.goto(url)
    page.wait_for_function(sign)
    opened: float = page.evaluate("performance.now()")
    if sign == _OURS:
        wait_for_drawing(page)
    return page, opened


def _rate_changes(page: Page, sign: str = _OURS) -> float:
    page.get_by_role("slider", name="Learning rate").first.focus()
    # Rates that have been seen would be remembered, so our runs keep to new ones.
    keys = ["ArrowLeft"] * 7 if sign == _OURS else ["ArrowLeft"] * 3 + ["ArrowRight"] * 4
    return statistics.median(_timed(page, partial(page.keyboard.press, key), sign) for key in keys)


def _timed(page: Page, act: Callable[[], object], sign: str = _OURS) -> float:
    page.wait_for_timeout(400)  # so that nothing is still settling
    # Our count rises after the paint; the plain page's sign comes before it.
    finish = "done()" if sign == _OURS else "requestAnimationFrame(() => setTimeout(done))"
    page.evaluate(_STOPWATCH % (sign, finish))
    act()
    return float(page.evaluate("window.stopwatch"))


def _playback(what: str, page: Page) -> Result:
    frame = 1000 / page.evaluate(_FRAME_RATE)
    page.locator(PLAYER).press("End")
    return Result(f"A frame of playback, {what}", frame, "55 frames a second", 1000 / 55, 1)
