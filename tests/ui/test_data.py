"""The Data page, without a browser."""

import io
from dataclasses import fields

import numpy as np
import openpyxl
import pytest

from linreg.datasets import DATASETS, Recipe
from linreg.ui.experiment import Model

CARS = b"size,doors,price\n1,2,10\n2,4,19\n3,2,33\n4,4,38\n5,3,52\n6,3,61\n"


@pytest.fixture
def page(app):
    return app.switch_page("pages/data.py").run()


def visit(page):
    assert not page.exception
    return page.session_state["visit"]


def model(page):
    return visit(page).experiment.model


def frame(page):
    return visit(page).workbench.table.frame


def words(elements):
    return " ".join(each.value for each in elements).replace("\\", "").replace("\u2060", "")


def upload(page, content, name="mine.csv"):
    return page.file_uploader[0].set_value((name, content, "text/csv")).run()


def choose(page, key, value):
    return page.selectbox(key).set_value(value).run()


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def unfolded(page):
    page.session_state["shape-open"] = True
    return page.run()


def test_every_bundled_set_has_its_story_and_credit(page):
    for dataset, label in zip(DATASETS.values(), page.selectbox("dataset").options, strict=False):
        choose(page, "dataset", label)
        assert visit(page).experiment.source == dataset.key
        assert dataset.story in words(page.markdown)
        assert dataset.credit in words(page.caption)
        assert not page.error


def test_columns_are_listed_with_kind_range_and_gaps(page):
    text = "Sales\n\nday,shop,x,y\n2024-01-31,a,1.5,2\n2024-02-01,b,,4\n2024-03-01,b,-3,9\n"
    upload(page, (text + "2024-03-02,B,2000,1\n").encode())
    assert page.dataframe[0].value.drop(columns="Spread").to_numpy().tolist() == [
        ["day", "", "Dates", 0, "2024-01-31 to 2024-03-02"],
        ["shop", "", "Categories", 0, "b, a"],
        ["x", "Feature", "Numbers", 1, "−3 to 2000"],
        ["y", "Target", "Numbers", 0, "1 to 9"],
    ]
    assert "title line" in words(page.caption)
    assert "1 of 4 rows has no “x”" in words(page.caption)


def test_a_narrow_range_is_written_with_enough_digits(page):
    upload(page, b"x,same,y\n121.47353,3,1\n121.56627,3,2\n121.5,3,25000\n")
    ranges = page.dataframe[0].value["Range"].tolist()
    assert ranges == ["121.4735 to 121.5663", "Always 3", "1 to 25,000"]
    assert "too many categories: “same”" in words(page.caption)


def test_pasted_cells_become_the_data(page):
    page.text_area("pasted").set_value("größe\t€\n1,5\t2\n2,5\t5\n4,25\t9\n")
    page.button("use-pasted").click().run()
    assert frame(page).to_dict("list") == {"größe": [1.5, 2.5, 4.25], "€": [2, 5, 9]}


def test_a_recipe_changes_without_resetting_the_model(page):
    choose(page, "dataset", "Generated data")
    assert all(page.number_input(f"recipe-{choice.name}") for choice in fields(Recipe))
    unfolded(page).number_input("degree").set_value(3).run()
    page.segmented_control("scaling").set_value("minmax").run()
    page.number_input("recipe-noise").set_value(0.0).run()
    page.number_input("recipe-seed").set_value(7).run()
    assert visit(page).experiment.source == Recipe(noise=0, seed=7)
    assert frame(page)["y"].to_numpy() == pytest.approx(4 + 2 * frame(page)["x"].to_numpy())
    assert model(page) == Model("y", ("x",), "minmax", 3)
    for features in (2, 3):
        page.number_input("recipe-features").set_value(features).run()
    assert model(page) == Model("y", ("x1", "x2", "x3"), "minmax", 3)


def test_a_recipe_with_no_fit_is_refused_and_the_last_one_stays(page):
    choose(page, "dataset", "Generated data")
    page.number_input("recipe-noise").set_value(0.0).run()
    page.number_input("recipe-slope").set_value(0.0).run()
    assert "same in every row" in words(page.error)
    assert page.number_input("recipe-slope").value == 2


def test_overrides_show_what_was_found(page):
    upload(page, "Title\n\nx;y\n1,5;2\n2,5;5\n4,25;9\n".encode("utf-16"))
    shown = [page.selectbox(f"read-{key}").value for key in ("encoding", "separator", "decimal")]
    assert shown == ["Found: UTF-16", "Found: Semicolon", "Found: Comma (0,5)"]
    assert page.number_input("read-header").placeholder == "Found: 3"


@pytest.mark.parametrize(
    ("content", "key", "choice", "first_column"),
    [
        (b"x;y\n1.250;2\n2.500;5\n4.125;9\n", "decimal", "Comma (0,5)", [1250, 2500, 4125]),
        (b"x,y\n1,2\n2,5\n1,9\n", "kinds", "Categories", ["1", "2", "1"]),
        (
            "x,y\nż,2\nź,5\nż,9\n".encode("cp1250"),
            "encoding",
            "Central European (Windows-1250)",
            ["ż", "ź", "ż"],
        ),
        (
            b"x,y\n01/02/2024,2\n01/03/2024,5\n02/04/2024,9\n",
            "day_first",
            "Day first (31/12)",
            list(np.array(["2024-02-01", "2024-03-01", "2024-04-02"], "datetime64[D]")),
        ),
    ],
)
def test_an_override_reads_the_file_again(page, content, key, choice, first_column):
    choose(upload(page, content), "read-column", "x")
    choose(page, f"read-{key}", choice)
    assert list(frame(page)["x"]) == first_column
    assert page.selectbox(f"read-{key}").value == choice
    page.button("read-reset").click().run()
    assert visit(page).experiment.source.options == {}


def test_missing_codes_apply_to_one_column_or_to_all(page):
    choose(upload(page, b"x,y\n0,1\n1,0\n2,5\n3,6\n4,9\n"), "read-column", "y")
    page.multiselect("read-missing").set_value(["0"]).run()
    assert frame(page).isna().sum().tolist() == [0, 1]
    assert "With their own settings: “y”." in words(page.caption)
    choose(page, "read-column", "").multiselect("read-missing").set_value(["0"]).run()
    assert frame(page).isna().sum().tolist() == [1, 1]


def test_the_model_survives_a_reading_and_returns_when_one_is_undone(page):
    choose(upload(page, CARS), "target", "size")
    page.multiselect("features").set_value(["price"]).run()
    unfolded(page).number_input("degree").set_value(2).run()
    choose(page, "read-separator", "Comma")
    assert model(page) == Model("size", ("price",), degree=2)
    page.number_input("read-header").set_value(0).run()
    assert (model(page).target, model(page).degree) == ("column 3", 2)
    page.number_input("read-header").set_value(None).run()
    assert model(page) == Model("size", ("price",), degree=2)


def test_a_target_made_into_categories_gives_way_and_says_so(page):
    choose(choose(upload(page, CARS), "target", "doors"), "read-column", "doors")
    choose(page, "read-kinds", "Categories")
    assert model(page) == Model("price", ("size",))
    assert "“doors” no longer holds numbers" in words(page.error)


def test_an_offer_keeps_the_model_on_any_page(app):
    upload(app, b"x,z,y\n1,5,2\n2,-999,5\n3,7,5\n4,-999,9\n5,6,9\n6,9,14\n")
    app.multiselect("features").set_value(["z"]).run()
    app.button("offer-0").click().run()
    assert frame(app)["z"].isna().sum() == 2
    assert model(app) == Model("y", ("z",))


def test_a_bad_override_is_reported_and_loses_nothing(page):
    before = visit(upload(page, CARS)).experiment
    choose(page, "read-separator", "Pipe")
    assert "No column holds numbers" in words(page.error)
    assert "No column holds numbers" in words(page.run().warning)
    assert visit(page).experiment == before
    page.button("forget-refused").click().run()
    assert page.selectbox("read-separator").value == "Found: Comma"
    assert visit(page).experiment == before


def test_a_file_refused_on_another_page_is_rescued_here(app):
    upload(app, b"x~y\n1~2\n2~5\n3~6\n")
    app.switch_page("pages/data.py").run()
    assert "cannot be used" in words(app.warning)
    assert visit(app).experiment.source == "restaurants"
    app.text_input("read-other-separator").set_value("~").run()
    assert frame(app)["y"].tolist() == [2, 5, 6]
    assert visit(app).refused is None


def test_a_workbook_whose_first_sheet_is_unusable_offers_the_others(page):
    first = [["a", "b"], *[[1, 1]] * 4]
    upload(page, workbook(flat=first, good=[["x", "y"], [1, 2], [2, 5], [3, 6]]), "book.xlsx")
    assert visit(page).experiment.source == "restaurants"
    assert page.selectbox("read-sheet").options == ["Found: flat", "flat", "good"]
    assert frame(choose(page, "read-sheet", "good"))["y"].tolist() == [2, 5, 6]


def test_a_sheet_can_be_chosen_when_the_first_is_past_a_limit(page):
    good = [["x", "y"], [1, 2], [2, 5], [3, 6]]
    upload(page, workbook(wide=[list(range(2001))] * 4, good=good), "book.xlsx")
    assert frame(choose(page, "read-sheet", "good"))["y"].tolist() == [2, 5, 6]


def test_a_link_finds_its_sheet_when_the_first_is_past_a_limit(open_app):
    book = workbook(wide=[list(range(2001))] * 4, good=[["x", "y"], [1, 2], [2, 5], [3, 6]])
    app = open_app('v=1&data=upload&read={"sheet":2}')
    upload(app, book, "book.xlsx")
    assert frame(app)["y"].tolist() == [2, 5, 6]


def test_the_table_and_controls_stay_when_the_model_is_refused(page):
    upload(page, CARS).multiselect("features").set_value([]).run()
    assert "at least one feature" in words(page.error)
    assert page.dataframe[1].value["price"].tolist() == [10, 19, 33, 38, 52, 61]
    assert page.selectbox("read-separator").value == "Found: Comma"


def test_a_large_table_is_shown_through_a_window(page):
    values = np.random.default_rng(0).integers(0, 999, (4000, 50))
    lines = [",".join(f"c{n}" for n in range(1, 51)), *(",".join(map(str, r)) for r in values)]
    upload(page, "\n".join(lines).encode())
    page.number_input("first-row-of-4000").set_value(3900)
    page.number_input("first-column-of-50").set_value(45).run()
    window = page.dataframe[1].value
    assert (window.index[0], window.columns[0]) == (3900, "c45")
    assert (window.to_numpy() == values[3899:, 44:]).all()
    assert "Rows 3,900 to 4,000 of 4,000, and columns 45 to 50 of 50." in words(page.caption)
    assert "A sample of the rows" in words(page.caption)
