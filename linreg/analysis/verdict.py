"""One line on how a run went and why, with the change that would help.

Fixes lead one way, so that pressing them in turn must end: towards standard scaling, the automatic
rate, larger batches, more steps, and last a solver that needs none of these.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal

from linreg.analysis import verdict_signs as signs
from linreg.analysis.race import arrival
from linreg.analysis.race_scaling import scaling_gain
from linreg.notation import Notation
from linreg.run import ITERATIONS, TOLERANCE, Outcome, Run, most_iterations
from linreg.solvers import BatchedSolver, RatedSolver
from linreg.solvers.momentum import Momentum
from linreg.solvers.rated import BATCH_SIZE
from linreg.wording import count, listing, setting, shortened

_PATIENCE = 30_000  # steps; a run that needs more is crawling
_WORTH_SCALING = 10  # times rounder
_FAR_PAST = 30  # times the limit: more than a slip in choosing α
_RAVINE = 1000  # a condition number at which distance, not noise, holds a run back
_SETTLED = 0.01  # as near as a noisy run is expected to come
_ENOUGH_DIGITS = 10
_BATCH_GROWTH = 8
_LONGEST_NAME = 20


@dataclass(frozen=True)
class Fix:
    """`changes` has "scaling", "iterations", "solver" or settings. A None rate is automatic."""

    label: str
    changes: Mapping[str, Any]


@dataclass(frozen=True)
class Verdict:
    tone: Literal["good", "caution", "bad"]
    text: str
    fix: Fix | None = None


_LOWER_RATE = Fix("Lower the rate", {"learning_rate": None})
_RAISE_RATE = Fix("Raise the rate", {"learning_rate": None})
_CONJUGATE = Fix("Use conjugate gradient", {"solver": "conjugate_gradient"})
_QR = Fix("Use QR", {"solver": "qr"})


def judge(run: Run, notation: Notation = Notation.THETA) -> Verdict:
    if not run.iterations and run.outcome is not Outcome.CONVERGED:
        fix = _run_longer(run, ITERATIONS)
        return Verdict("caution", "No steps taken yet: this is the start.", fix)
    if not run.solver.iterative and run.steps:
        return _jumped(run)
    if run.outcome is Outcome.CONVERGED:
        return _converged(run)
    lag = signs.laggard(run, notation)
    if isinstance(run.solver, RatedSolver):
        found = _too_fast(run, run.solver) or _restless(run, run.solver, lag)
    elif run.outcome is Outcome.DIVERGED:
        found = Verdict("bad", "Diverged: the features are so alike that rounding took over.", _QR)
    else:
        found = None
    return found or _on_its_way(run, lag) or _crawling(run, lag)


def _jumped(run: Run) -> Verdict:
    gap = signs.worst_gap(run)
    if gap < 10**-_ENOUGH_DIGITS:
        return _arrived(run, "Solved exactly, in one jump")
    digits = max(int(-math.log10(gap)), 0)
    kept = f"only {count(digits, 'correct digit')}" if digits else "no correct digits"
    cause = "forming XᵀX magnifies rounding" if run.solver.name == "normal" else "rounding grows"
    return Verdict(
        "caution" if run.outcome is Outcome.CONVERGED else "bad",
        f"Solved with {kept}: {cause} when features are this alike.",
        None if run.solver.name == "qr" else _QR,
    )


def _converged(run: Run) -> Verdict:
    step = run.steps if run.tolerance else arrival(run, TOLERANCE)
    if not step:
        return _arrived(run, "Converged at step 0: the start is already an exact fit")
    bounced = signs.opens_zigzagging(run) and not run.problem.collinear
    return _arrived(run, f"Converged at step {step:,}{', zig-zagging on the way' * bounced}")


def _arrived(run: Run, news: str) -> Verdict:
    if not run.problem.collinear:
        return Verdict("good", f"{news}.")
    names = [shortened(name, _LONGEST_NAME) for name in run.problem.collinear]
    text = f"{news}, but {listing(names, most=3)} are collinear: other fits tie."
    return Verdict("caution", text)


def _too_fast(run: Run, solver: RatedSolver) -> Verdict | None:
    rate, limit = solver.learning_rate or 0, solver.stability_limit(run.problem)
    diverged = run.outcome is Outcome.DIVERGED
    if not diverged and (limit is None or rate <= limit):
        return None
    digits = 7 if limit and rate < 1.01 * limit else 4  # enough to tell the two apart
    alpha = f"α = {setting(rate, digits)}"
    news = "Diverged" if diverged else "About to diverge"
    edge = solver.steady_limit(run.problem)
    # Scaled data has a limit near 1, so scaling is no excuse for a rate above that.
    if edge and edge * _FAR_PAST < rate <= 1 and (scaling := _scaling_fix(run)):
        room = f"α a limit of {setting(limit)}" if limit else "no room for it"
        return Verdict("bad", f"{news} at {alpha}: {_culprit(run)} leave {room}.", scaling)
    if limit:
        cause = f"is past the limit of {setting(limit, digits)}, so each step overshoots more"
    elif solver.is_stochastic(run.problem):
        cause = f"is too large for steps that read {count(solver.batch_rows(run.problem), 'row')}"
    else:
        cause = "is too large" if solver.schedule == "constant" else "decays too late to save it"
    fix = _LOWER_RATE if _haste(run, solver) > 1 else _CONJUGATE
    return Verdict("bad", f"{news}: {alpha} {cause}.", fix)


def _restless(run: Run, solver: RatedSolver, lag: str) -> Verdict | None:
    """A run that moves plenty, but back and forth."""
    if solver.adaptive or solver.is_stochastic(run.problem):
        return _hovering(run, solver, lag)
    limit, hovers = solver.stability_limit(run.problem), signs.is_hovering(run)
    if limit and signs.ends_zigzagging(run) and _haste(run, solver) > 1:
        text = f"Zig-zagging: α is so near the limit of {setting(limit)} that each step overshoots."
        return Verdict("caution", text, _LOWER_RATE)
    if isinstance(solver, Momentum) and solver.momentum > Momentum.momentum and hovers:
        fix = Fix("Lower the momentum", {"momentum": Momentum.momentum, "learning_rate": None})
        return Verdict("caution", f"Swinging: β is too high for it to settle, and {lag}.", fix)
    if solver.schedule != "constant" and _haste(run, solver) > 1 / 3:
        fix = Fix("Keep α constant", {"schedule": "constant"})
        if (solver.learning_rate or 0) > 0.9 * (solver.steady_limit(run.problem) or math.inf):
            fix = Fix("Keep α lower and constant", {**fix.changes, **_LOWER_RATE.changes})
        return Verdict("caution", f"Not there yet: α decayed on the way, and {lag}.", fix)
    return None


def _hovering(run: Run, solver: RatedSolver, lag: str) -> Verdict | None:
    noisy, gap = solver.is_stochastic(run.problem), signs.worst_gap(run)
    decays, hovers = solver.schedule != "constant", signs.is_hovering(run)
    if decays and gap < _SETTLED:
        return _arrived(run, f"Settled within {signs.percent(gap)} of the exact fit")
    if gap > _SETTLED and run.steps >= ITERATIONS and _scaling_fix(run):
        return _crawling(run, lag)
    haste = _haste(run, solver)
    if hovers and haste > 3:
        return Verdict("caution", f"Bouncing: α is too large for it to settle; {lag}.", _LOWER_RATE)
    if gap > 10 * _SETTLED and run.problem.bowl.condition > _RAVINE:
        return None
    if hovers and not decays:
        cause = "at the noise floor: each batch pulls its own way"
        cause = cause if noisy else "round the answer: its steps stay about α long"
        # Decay halves the ground covered, which twice the steps make up for.
        changes = {"schedule": "cosine", **_run_longer(run, 2 * run.steps).changes}
        fix = Fix("Decay α, run longer", changes)
        return Verdict("caution", f"Hovering {cause}, and {lag}.", fix)
    if noisy and haste > 1 / 3 and run.steps >= ITERATIONS and not _is_gaining(run, solver):
        cause = "Too noisy to settle: each batch pulls its own way"
        cause = cause if decays else "Crawling: batches this small allow only short steps"
        return Verdict("caution", f"{cause}, and {lag}.", _larger_batch(run, solver))
    return None


def _is_gaining(run: Run, solver: RatedSolver) -> bool:
    return solver.schedule == "constant" and signs.steps_needed(run) <= _patience(run)


def _larger_batch(run: Run, solver: RatedSolver) -> Fix:
    size = solver.batch_rows(run.problem) * _BATCH_GROWTH
    larger = BatchedSolver(batch_size=int(min(size, BATCH_SIZE.high)))
    if size < min(run.problem.rows, BATCH_SIZE.high) and (
        run.iterations <= larger.most_iterations(run.problem)
    ):
        changes = {"batch_size": size, "learning_rate": None, "schedule": solver.schedule}
        switch = {} if isinstance(solver, BatchedSolver) else {"solver": "minibatch"}
        return Fix("Use a larger batch", switch | changes)
    optional = isinstance(solver, BatchedSolver) and solver.settings()["batch_size"].default is None
    every_row = {"batch_size": None} if optional else {"solver": "batch"}
    return Fix("Use every row", {**every_row, "learning_rate": None, "schedule": "constant"})


def _on_its_way(run: Run, lag: str) -> Verdict | None:
    needed = signs.steps_needed(run)
    if needed > _patience(run) and run.steps < ITERATIONS // 10:
        needed = ITERATIONS / 1.25  # too short a run to tell its pace
    return (
        _not_yet(run, lag, max(1.25 * needed, 2 * run.steps)) if needed <= _patience(run) else None
    )


def _not_yet(run: Run, lag: str, steps: float) -> Verdict | None:
    if run.iterations >= min(steps, most_iterations(run.problem, run.solver)):
        return None
    text = f"Not there yet: {lag} after {count(run.steps, 'step')}."
    return Verdict("caution", text, _run_longer(run, steps))


def _crawling(run: Run, lag: str) -> Verdict:
    solver = run.solver
    news = "Zig-zagging" if solver.name == "line_search" else "Crawling"
    is_timid = isinstance(solver, RatedSolver) and _haste(run, solver) <= 1 / 3
    scaling = _scaling_fix(run)
    if scaling and (not run.problem.scaling.is_on or not is_timid):
        news = "Bouncing" if signs.is_hovering(run) else news
        text = f"{news}: {_culprit(run)} make the bowl a narrow ravine, and {lag}."
        return Verdict("caution", text, scaling)
    if is_timid:
        text = f"Crawling: α is too small, and {lag} after {count(run.steps, 'step')}."
        return Verdict("caution", text, _RAISE_RATE)
    if too_short := _not_yet(run, lag, ITERATIONS):
        return too_short
    fix = _QR if solver.name in ("conjugate_gradient", "newton") else _CONJUGATE
    if run.problem.bowl.condition < 100:
        return Verdict("caution", f"Crawling: these settings make little headway, and {lag}.", fix)
    heavy_ridge = 2 * run.problem.penalty.max() > run.problem.bowl.hessian.diagonal().max()
    cause = "the ridge penalty makes" if heavy_ridge else "correlated features make"
    return Verdict("caution", f"{news}: {cause} the bowl a narrow ravine, and {lag}.", fix)


def _run_longer(run: Run, steps: float) -> Fix:
    unit = 10 ** int(math.log10(steps)) / 2
    rounded = math.ceil(math.ceil(steps / unit) * unit)
    return Fix("Run longer", {"iterations": min(rounded, most_iterations(run.problem, run.solver))})


def _patience(run: Run) -> int:
    return min(max(_PATIENCE, 2 * run.steps), most_iterations(run.problem, run.solver))


def _haste(run: Run, solver: RatedSolver) -> float:
    """The rate in use, as a multiple of the automatic one."""
    automatic = replace(solver, learning_rate=None).prepared(run.problem, run.path[0])
    return (solver.learning_rate or 0) / (automatic.learning_rate or 1)


def _scaling_fix(run: Run) -> Fix | None:
    if scaling_gain(run.problem) < _WORTH_SCALING:
        return None
    label = "Use standard scaling" if run.problem.scaling.is_on else "Turn scaling on"
    # The penalty is on θ, so in other units it is another penalty.
    return Fix(
        label + " (changes the ridge fit)" * bool(run.problem.ridge), {"scaling": "standard"}
    )


def _culprit(run: Run) -> str:
    return "uncentred features" if run.problem.scaling.is_on else "unscaled features"
