"""The Model page, without a browser."""

import datetime

import pytest

DAYS = (
    b"day,kind,sales\n2024-01-01,a,1\n2024-01-02,b,13\n"
    b"2024-01-04,a,4\n2024-01-05,b,16\n2024-01-09,a,9\n"
)


@pytest.fixture
def model(open_app, read):
    def open_model(query="", tab=None, upload=None):
        app = open_app(query)
        if upload:
            app.file_uploader[0].set_value(("mine.csv", upload, "text/csv")).run()
        run = app.run

        def run_on_tab(*args, **kwargs):
            app.session_state["model-tab"] = tab  # AppTest does not keep a tab open
            return run(*args, **kwargs)

        app.run = run_on_tab if tab else run
        app.switch_page("pages/model.py").run()
        assert not app.exception
        return read(app)

    return open_model


def new_rows(page, content):
    page.app.main.file_uploader[0].set_value(("new.csv", content, "text/csv"))
    page.app.run()


def test_the_exact_fit_is_the_headline_and_the_descent_shows_its_gap(model):
    page = model()
    assert "profit = −3.896 + 1.193 × population" in page.text
    assert "θ₀ is 7% short" in page.text
    row = page.table("Coefficients")["intercept"]
    assert (row["Exact coefficient"], row["Your descent"]) == ("−3.895781", "−3.630291")
    assert (row["Standard error"], row["p"], row["Its gap"]) == ("0.7195", "< 0.0001", "0.27")
    names = [view["name"] for view in page.scenes[0]["views"]]
    assert names == ["fit", "residuals", "quantiles", "predicted"]


@pytest.mark.parametrize(
    ("query", "upload", "reason"),
    [
        ("ridge=2", None, "Ridge pulls"),
        ("data=four-houses&degree=3", None, "as many parameters as rows"),
        ("", b"a,b,y\n1,2,1\n2,4,3\n3,6,2\n4,8,5\n", "in terms of each other"),
        ("", b"x,y\n1,2\n2,4\n3,6\n", "passes through every row"),
    ],
)
def test_statistics_that_do_not_hold_are_left_out_with_the_reason(model, query, upload, reason):
    page = model(query, upload=upload)
    assert "p" not in page.table("Coefficients")["intercept"]
    assert reason in page.text


def test_an_outlier_is_named_by_its_row(model):
    page = model("data=anscombe-3")
    assert "row 3 (1.4)" in page.text
    assert '"text":["3"]' in page.scenes[0]["views"][1]["figure"]


def test_typed_values_are_predicted_and_extrapolation_is_flagged(model):
    page = model("data=houses", tab="Predict")
    size, bedrooms = (each for each in page.app.main.number_input if each.key != "receipt")
    size.set_value(1650.0), bedrooms.set_value(3.0)
    page.app.run()
    assert "Predicted price = 293,081" in page.text
    assert "extrapolation" not in page.text
    page.app.main.number_input[0].set_value(9000.0)
    page.app.run()
    assert "“size” is outside the data's range" in page.text


def test_dates_and_categories_are_typed_as_such(model):
    page = model("data=upload&target=3&features=1,2", tab="Predict", upload=DAYS)
    page.app.date_input[0].set_value(datetime.date(2024, 1, 3))
    page.app.main.selectbox[0].set_value("b")
    page.app.run()
    assert "Predicted sales = 14.0000" in page.text


def test_a_file_of_new_rows_is_read_leniently_and_survives_a_page_change(model):
    page = model("data=houses", tab="Predict")
    new_rows(page, b"For sale\n\nbedrooms;size\n3;1650,0\n;1800,5\n3;9000,0\n")
    page.app.switch_page("pages/descent.py").run().switch_page("pages/model.py").run()
    table = page.table("Predictions")
    assert [table[row]["predicted price"] for row in "12"] == ["293,081", "–"]
    assert "1 with a gap and so no prediction; 1 extrapolation" in page.text


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"day,kind\n2024-01-03,c\n", "never seen “c”"), (b"day,z\n2024-01-03,1\n", "“kind”")],
)
def test_new_rows_that_do_not_fit_the_model_get_the_cause(model, content, cause):
    page = model("data=upload&target=3&features=1,2", tab="Predict", upload=DAYS)
    new_rows(page, content)
    assert cause in page.app.warning[0].value


def test_the_hold_out_shows_both_errors_by_step_and_by_degree(model):
    page = model("data=engel", tab="Hold-out test")
    assert "188 rows" in page.text
    assert "47 rows held out" in page.text
    assert [view["name"] for view in page.scenes[0]["views"]] == ["by-step", "by-degree"]


def test_names_stay_text(model):
    page = model(upload=b"<img src=x>,<b>y</b>\n1,2\n2,5\n3,6\n")
    assert "<img src=x>" in page.table("Coefficients")
    assert not any("<img" in element.proto.body for element in page.app.get("html"))
