"""Makes the README's picture: python -m scripts.screenshot"""

from scripts.browser import ROOT, browsing, serving, wait_for_drawing

if __name__ == "__main__":
    with serving() as server, browsing() as browser:
        page = browser.new_page(viewport={"width": 1440, "height": 876})
        page.goto(server.url)
        wait_for_drawing(page)
        page.wait_for_timeout(1000)  # for Streamlit's own fades
        page.screenshot(path=ROOT / "docs" / "screenshot.png")
