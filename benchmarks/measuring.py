"""Timing, test data, and one line of the results."""

import time
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from linreg.wording import number, setting

# NumPy and SciPy each have their own BLAS, whose threads spin on after a large job and would take
# the cores from the next one.
_THREADED, _SETTLING = 0.01, 0.15  # seconds


@dataclass(frozen=True)
class Result:
    """With `speedup`, the ratio is the peer's figure over ours; otherwise ours over the peer's."""

    work: str
    ours: float
    peer: str
    theirs: float
    target: float | None = None
    speedup: bool = False
    unit: str = "ms"

    def __str__(self) -> str:
        ratio = self.theirs / self.ours if self.speedup else self.ours / self.theirs
        target = ""
        if self.target:
            met = ratio >= self.target if self.speedup else ratio <= self.target
            target = f"{'≥' if self.speedup else '≤'} {setting(self.target)}×"
            target += "" if met else " **missed**"
        ours, theirs = (f"{number(figure, 3)} {self.unit}" for figure in (self.ours, self.theirs))
        words = f"{number(ratio, 2)}× {'as fast' if self.speedup else 'as much'}"
        return f"| {self.work} | {ours} | {self.peer} | {theirs} | {words} | {target} |"


def milliseconds(*jobs: Callable[[], object], seconds: float = 2.0) -> list[float]:
    """Each job's best time. They take turns, so that a busy spell is shared between them."""
    times: list[list[float]] = [[] for _ in jobs]
    while sum(map(sum, times)) < seconds or (len(times[0]) < 5 and sum(map(sum, times)) < 20):
        for job, taken in zip(jobs, times, strict=True):
            began = time.perf_counter()
            job()
            taken.append(time.perf_counter() - began)
            if taken[-1] > _THREADED:
                time.sleep(_SETTLING)
    return [1000 * min(taken) for taken in times]


def sample_frame(rows: int, features: int, shared: float = 0.3) -> pd.DataFrame:
    """Features of mixed sizes, any two correlated by `shared`, and last a noisy target."""
    rng = np.random.default_rng([rows, features])
    x = np.sqrt(1 - shared) * rng.normal(size=(features, rows))
    x += np.sqrt(shared) * rng.normal(size=rows)
    y = rng.normal(size=features) @ x + rng.normal(size=rows)
    x = (x + rng.normal(size=(features, 1)) * 3) * 10 ** rng.uniform(-1, 3, (features, 1))
    return pd.DataFrame({**{f"x{j + 1}": column for j, column in enumerate(x)}, "y": y})
