from urllib.parse import parse_qs

import pytest
from streamlit.testing.v1 import AppTest

import linreg
from linreg.datasets import DATASETS
from linreg.paths import APP_ROOT


@pytest.fixture(scope="session")
def restaurants():
    """The opening example, unscaled as in the course."""
    return linreg.make_problem(DATASETS["restaurants"].load(), scaling="none")


@pytest.fixture(scope="session")
def houses():
    return linreg.make_problem(DATASETS["houses"].load())


@pytest.fixture
def open_app():
    """Opens the whole app without a browser, at a link's query."""

    def open_at(query=""):
        app = AppTest.from_string("import app; app.main()", default_timeout=60)
        # AppTest looks for pages beside its script, which it keeps in a temporary folder.
        app.switch_page = lambda page: AppTest.switch_page(app, APP_ROOT / page)
        app.query_params.update(parse_qs(query))
        return app.run()

    return open_at


@pytest.fixture
def app(open_app):
    return open_app()
