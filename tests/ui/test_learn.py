"""Every lesson opens, and its challenge can be both failed and solved."""

import pytest

from linreg.ui.learn.lessons import LESSONS

# Each lesson's moves that fail, and then those that succeed. The answers are worked out by hand.
CHALLENGES = {
    "hypothesis": ({"intercept": 0, "slope": 0.18}, {"intercept": -42, "slope": 0.229}),
    "cost": ({"slope": 0.204}, {"shape": "Free", "intercept": -42, "slope": 0.229}),
    "one-step": ({"answer": 153.18 - 32.05}, {"answer": 153.18 + 0.5 * 64.103}),
    "learning-rate": ({"rate": 1.57}, {"rate": 1.56}),
    "many-features": ({"answer": 3.0}, {"answer": 1486.0}),
    "scaling": ({"answer": 5.84 + 4.59 * 12}, {"answer": 5.84 + 4.59 * (12 - 8.16) / 3.85}),
    "normal-equation": ({"steps": 5500}, {"steps": 5000}),
    "momentum": ({"beta": 0.99}, {"beta": 0.92}),
    "wrong-line": ({"topic": "Degree", "degree": 9}, {"degree": 2}),
}


@pytest.fixture
def lesson(open_app, read):
    def open_lesson(slug, notation="theta"):
        app = open_app(f"view=notation:{notation}").switch_page("pages/learn.py")
        app.query_params["lesson"] = slug
        assert not app.run().exception
        return read(app)

    return open_lesson


def make(page, slug, moves):
    for name, value in moves.items():
        widgets = (*page.app.slider, *page.app.number_input, *page.app.segmented_control)
        next(w for w in widgets if w.key == f"{slug}-{name}").set_value(value).run()
    assert not page.app.exception


def test_every_lesson_has_a_challenge():
    assert [*CHALLENGES, "sandbox"] == list(LESSONS)


@pytest.mark.parametrize("notation", ["theta", "weights"])
@pytest.mark.parametrize("slug", CHALLENGES)
def test_a_wrong_answer_fails_and_the_right_one_solves(lesson, slug, notation):
    page, (wrong, right) = lesson(slug, notation), CHALLENGES[slug]
    assert "Solved" not in page.text
    make(page, slug, wrong)
    assert "Not yet" in page.text
    make(page, slug, right)
    assert "Solved" in page.text
    assert not any(left in page.text for left in ("«", "[[", "||"))
    if notation == "weights":
        shown = page.text + str(page.scenes) + str([slider.label for slider in page.app.slider])
        assert not any(theta in shown for theta in ("θ", "theta", "u03b8"))


@pytest.mark.parametrize("slug", CHALLENGES)
def test_each_experiment_opens_on_its_page(lesson, slug):
    page = lesson(slug)
    page.button("Open on").click().run()
    assert not page.app.exception
    assert not page.app.error
    assert len(page.scenes[0]["views"]) >= 3
    assert page.app.selectbox("dataset")


def test_an_experiment_opens_where_the_lesson_left_off(lesson):
    page = lesson("hypothesis")
    make(page, "hypothesis", {"intercept": 20, "slope": 0.1})
    page.button("Open on").click().run()
    assert (page.experiment.source, page.experiment.start) == ("four-houses", (20, 0.1))


def test_next_and_previous_change_the_link_and_a_bad_link_is_reported(lesson):
    page = lesson("nothing")
    assert "no lesson called" in page.text
    assert page.button("Previous").disabled
    page.button("Next").click().run()
    assert page.app.header[0].value == "2 · The cost function"
    assert "cost" in page.app.query_params["lesson"]


def test_the_sandbox_from_the_keyboard_and_as_the_dataset(lesson):
    page = lesson("sandbox")
    page.button("Clear").click().run()
    for x, y in ((1.0, 2.0), (3.0, 8.0), (9.0, 9.0)):
        assert page.button("Use these").disabled == (x < 9)
        page.app.number_input[0].set_value(x), page.app.number_input[1].set_value(y)
        page.button("Add").click().run()
        page.button("Add").run()
    page.button("Delete").click().run()
    assert "y = −1.000 + 3.000 × x" in page.text
    page.button("Use these").click().run()
    assert page.experiment.source.content.split() == [b"x,y", b"1.0,2.0", b"3.0,8.0"]


def test_the_sandbox_does_not_displace_an_upload(app, read):
    app.file_uploader[0].set_value(("mine.csv", b"a,b\n1,2\n2,5\n", "text/csv")).run()
    app.switch_page("pages/learn.py").query_params["lesson"] = "sandbox"
    read(app.run()).button("Use these").click().run()
    assert app.selectbox("dataset").options[:2] == [
        "Your data: Sandbox points",
        "Your data: mine.csv",
    ]
