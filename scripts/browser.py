"""Starts the app and a browser, for the browser tests, the benchmarks and the screenshot."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

ROOT = Path(__file__).resolve().parent.parent
PLAYER = '[data-testid="player"]'
PATIENCE = 60  # seconds

_BROWSERS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
)
NO_BROWSER = (
    "No Chrome or Chromium was found. Install one (on Debian: apt-get install chromium), "
    "or set LINREG_BROWSER to its path."
)


@dataclass(frozen=True)
class Server:
    url: str
    pid: int


def find_browser() -> str | None:
    return os.environ.get("LINREG_BROWSER") or next(
        filter(None, map(shutil.which, _BROWSERS)), None
    )


@contextmanager
def serving(*flags: str, script: Path = ROOT / "app.py") -> Iterator[Server]:
    """A new server on a free loopback port."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "streamlit", "run", str(script), "--server.headless=true"]
    command += ["--server.address=127.0.0.1", f"--server.port={port}", *flags]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.DEVNULL) as process:
        try:
            _wait_for_port(port, process)
            yield Server(f"http://127.0.0.1:{port}", process.pid)
        finally:
            process.kill()


@contextmanager
def browsing(*flags: str) -> Iterator[Browser]:
    path = find_browser()
    if path is None:
        raise SystemExit(NO_BROWSER)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=list(flags))


def drawn(page: Page) -> int:
    """How many results the first player on the page has shown."""
    return int(page.evaluate(f"document.querySelector('{PLAYER}')?.dataset.drawn ?? 0"))


def wait_for_drawing(page: Page, after: int = 0) -> None:
    page.wait_for_function(
        f"document.querySelector('{PLAYER}')?.dataset.drawn > {after}", timeout=PATIENCE * 1000
    )


@contextmanager
def redrawing(page: Page) -> Iterator[None]:
    """Waits until what is done inside has put a new result on screen."""
    before = drawn(page)
    yield
    wait_for_drawing(page, before)


def _wait_for_port(port: int, process: subprocess.Popen[bytes]) -> None:
    deadline = time.monotonic() + PATIENCE
    while process.poll() is None and time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.05)
    raise RuntimeError("The app did not start.")
