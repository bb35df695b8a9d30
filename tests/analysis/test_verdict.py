from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from linreg import make_problem, solve
from linreg.analysis.race_scaling import rescaled
from linreg.analysis.verdict import judge
from linreg.notation import Notation
from linreg.solvers import SOLVERS
from linreg.ui.experiment import Experiment, Model, Plan

X = np.linspace(10, 12, 40)
CURVE = pd.DataFrame({"x": X, "y": np.sin(3 * X)})


@pytest.fixture(scope="module")
def problems(restaurants, houses):
    return {
        "restaurants": restaurants,
        "houses": houses,
        "raw houses": rescaled(houses, "none"),
        "min-max houses": rescaled(houses, "minmax"),
        "raw ridge": replace(restaurants, ridge=1e6),
        "cubic": make_problem(CURVE, degree=3),
        "quintic": make_problem(CURVE, degree=5),
        "heavy ridge": make_problem(CURVE.assign(y=CURVE.y + 1), ridge=1e7),
    }


def press(problem, choices):
    """Apply a run's fix as the page does."""
    changes = judge(solve(problem, **choices)).fix.changes
    settings = {key: value for key, value in choices.items() if key != "tolerance"}
    before = Experiment("", Model(scaling=problem.scaling.name), Plan().changed(**settings))
    after = before.with_fix(changes)
    plan = after.descent
    choices = {"solver": plan.solver, "iterations": plan.iterations, **dict(plan.settings)}
    return rescaled(problem, after.model.scaling), choices


def final_level(run):
    """A noisy run's last cost alone is luck."""
    return run.excess[-1 - run.steps // 10 :].mean()


def test_the_opening_example(restaurants):
    run = solve(restaurants, learning_rate=0.01)
    verdict = judge(run)
    assert verdict.text == "Not there yet: θ₀ is 7% short after 1,500 steps."
    assert (verdict.tone, verdict.fix.label) == ("caution", "Run longer")
    assert solve(restaurants, learning_rate=0.01, **verdict.fix.changes).outcome == "converged"
    assert "b is 7% short" in judge(run, Notation.WEIGHTS).text


def test_converged_names_the_step_even_if_the_run_went_on(houses):
    run = solve(houses)
    assert judge(run).text == f"Converged at step {run.steps}."
    assert judge(solve(houses, tolerance=0)) == judge(run)
    assert "zig-zagging" in judge(solve(houses, learning_rate=1.2)).text


@pytest.mark.parametrize(
    ("data", "solver", "settings", "cause", "label"),
    [
        ("raw houses", "batch", {"learning_rate": 0.01}, "unscaled", "Turn scaling on"),
        ("raw houses", "batch", {}, "Crawling: unscaled", "Turn scaling on"),
        ("restaurants", "batch", {"learning_rate": 0.03}, "limit of 0.02432,", "Lower the rate"),
        ("restaurants", "batch", {"learning_rate": 0.02431}, "Zig-zagging", "Lower the rate"),
        ("houses", "batch", {"learning_rate": 1e-5}, "too small", "Raise the rate"),
        ("houses", "batch", {"iterations": 0}, "No steps", "Run longer"),
        ("houses", "batch", {"schedule": "exponential"}, "decayed", "Keep α constant"),
        (
            "restaurants",
            "batch",
            {"learning_rate": 0.025, "schedule": "exponential"},
            "decayed",
            "Keep α lower and constant",
        ),
        ("raw houses", "rmsprop", {}, "Bouncing: unscaled", "Turn scaling on"),
        ("min-max houses", "adam", {"learning_rate": 0.01}, "too small", "Raise the rate"),
        ("min-max houses", "sgd", {}, "uncentred", "Use standard scaling"),
        ("raw ridge", "batch", {}, "ridge penalty", "Use conjugate gradient"),
        ("houses", "momentum", {"momentum": 0.999}, "Swinging", "Lower the momentum"),
        ("houses", "sgd", {}, "noise floor", "Decay α, run longer"),
        ("houses", "sgd", {"learning_rate": 5}, "read 1 row", "Lower the rate"),
        ("houses", "sgd", {"schedule": "1/t"}, "Too noisy", "Use a larger batch"),
        ("houses", "rmsprop", {"tolerance": 0}, "Hovering round", "Decay α, run longer"),
        (
            "houses",
            "rmsprop",
            {"learning_rate": 1e6, "batch_size": 8},
            "Bouncing",
            "Lower the rate",
        ),
        ("cubic", "sgd", {}, "correlated features", "Use conjugate gradient"),
        ("cubic", "line_search", {}, "Zig-zagging", "Use conjugate gradient"),
        ("heavy ridge", "batch", {}, "ridge penalty", "Use conjugate gradient"),
        ("quintic", "normal", {}, "correct digit", "Use QR"),
    ],
)
def test_each_cause_is_named_and_its_fix_helps(problems, data, solver, settings, cause, label):
    choices = {"solver": solver, **settings}
    run = solve(problems[data], **choices)
    verdict = judge(run)
    assert cause in verdict.text
    assert verdict.fix.label == label
    problem, choices = press(problems[data], choices)
    assert final_level(solve(problem, **choices)) < final_level(run) / 2


@pytest.mark.parametrize("solver", SOLVERS)
def test_pressing_on_always_ends_well(problems, solver):
    random, settings = np.random.default_rng(list(solver.encode())), SOLVERS[solver].settings()
    for problem in problems.values():
        choices = {"solver": solver, "iterations": int(random.choice([1, 50, 1500]))}
        if "learning_rate" in settings:
            automatic = solve(problem, solver, 0).solver.learning_rate
            choices["learning_rate"] = automatic * 10 ** random.uniform(-3, 3)
            choices["schedule"] = str(random.choice(settings["schedule"].choices))
        for _ in range(8):
            verdict = judge(solve(problem, **choices))
            assert len(verdict.text) <= 110, verdict.text
            if not verdict.fix:
                break
            problem, choices = press(problem, choices)
        assert (verdict.tone, verdict.fix) == ("good", None)


@pytest.mark.parametrize("solver", ["batch", "normal", "qr", "svd"])
def test_collinear_columns_are_named(solver):
    problem = make_problem(CURVE.assign(twice=2 * X, other=np.cos(9 * X)), "y")
    verdict = judge(solve(problem, solver))
    assert verdict.tone == "caution"
    assert "“x” and “twice” are collinear" in verdict.text


def test_the_fix_says_that_scaling_changes_a_ridge_fit(problems):
    run = solve(replace(problems["raw houses"], ridge=100))
    assert judge(run).fix.label == "Turn scaling on (changes the ridge fit)"


def test_the_digits_that_a_jump_is_said_to_keep_are_those_it_has(problems):
    run = solve(problems["quintic"], "normal")
    error = np.abs(run.theta / problems["quintic"].optimum - 1)[1:].max()
    assert f" {int(-np.log10(error))} correct digit" in judge(run).text


def test_a_rate_past_the_limit_is_called_out_before_the_cost_climbs(restaurants):
    gentlest = np.linalg.eigh(restaurants.bowl.hessian).eigenvectors[:, 0]
    run = solve(
        restaurants, iterations=20, start=restaurants.optimum + gentlest, learning_rate=0.03
    )
    assert run.costs[-1] < run.costs[0]
    assert judge(run).text.startswith("About to diverge")
