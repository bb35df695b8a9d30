import doctest
import re

import pytest

from linreg.paths import APP_ROOT

PAGES = [APP_ROOT / "README.md", APP_ROOT / "data" / "README.md", *(APP_ROOT / "docs").glob("*.md")]


def test_the_api_examples_run_as_written(monkeypatch):
    monkeypatch.chdir(APP_ROOT)
    options = {"module_relative": False, "optionflags": doctest.ELLIPSIS, "encoding": "utf-8"}
    failed, attempted = doctest.testfile("docs/python-api.md", **options)
    assert attempted > 15
    assert not failed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
