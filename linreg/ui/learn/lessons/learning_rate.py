"""Four rates side by side. The student's rate takes the place of the one that it is like."""

from bisect import bisect_right
from dataclasses import replace

from linreg.figures.bowl_views import contour_view
from linreg.run import solve
from linreg.ui.learn.knobs import Knobs
from linreg.ui.learn.lesson import Demo
from linreg.ui.learn.stage import as_experiment, bare, example, stage
from linreg.wording import number, setting

# Each kind of run: a typical rate, and the rate at which it begins, as shares of the limit.
_KINDS = {
    "Too small": (0.02, 0),
    "About right": (0.45, 0.2),
    "Zig-zagging": (0.93, 0.7),
    "Diverging": (1.04, 1),
}
_STEPS, _NOTCH = 60, 0.01


def demonstrate(knobs: Knobs) -> Demo:
    problem, display = example("four-houses", "minmax"), knobs.display()
    curvature = problem.bowl.curvatures[0]
    limit = 2 / curvature
    hint = "It replaces whichever of the four runs it is like."
    rate = knobs.slider("rate", "Your learning rate α", 0.7, (_NOTCH, 2, _NOTCH), hint)
    rates = [round(float(typical * limit), 2) for typical, _ in _KINDS.values()]
    yours = bisect_right([begins for _, begins in _KINDS.values()], rate / limit) - 1
    rates[yours] = rate

    runs = [solve(problem, iterations=_STEPS, learning_rate=each) for each in rates]
    scene, tracks = stage(runs, [], display, [""] * len(runs))
    bowl = contour_view(tracks, display)  # one frame for all four
    views = tuple(
        bare(
            bowl,
            marks=tuple(mark for mark in bowl.marks if mark.runner in (None, track.runner)),
            name=kind,
            title=kind,
            caption=f"{'Your ' * (track.runner == yours)}α = {setting(rates[track.runner])}",
        )
        for kind, track in zip(_KINDS, tracks, strict=True)
    )
    facts = {
        "curvature": number(curvature),
        "limit": number(limit),
        "rate": setting(rate),
        "factor": number(1 - rate * curvature, 3),
        "steps": str(runs[0].steps),
        "gap": f"{problem.gaps(runs[0].theta).max():.0%}",
    }
    solved = bool(rate < limit <= rate + _NOTCH)
    experiment = as_experiment("four-houses", *runs)
    return Demo(replace(scene, views=views), facts, solved, experiment, page="compare")
