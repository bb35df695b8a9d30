import pytest
from streamlit.testing.v1 import AppTest

import linreg
from linreg.datasets import DATASETS


@pytest.fixture(scope="session")
def restaurants():
    """The opening example, unscaled as in the course."""
    return linreg.make_problem(DATASETS["restaurants"].load(), scaling="none")


@pytest.fixture(scope="session")
def houses():
    return linreg.make_problem(DATASETS["houses"].load())


@pytest.fixture
def app():
    """The whole app without a browser, on its first page."""
    return AppTest.from_string("import app; app.main()", default_timeout=60).run()
