"""Who got there first."""

import numpy as np

from linreg.run import Run


def arrival(run: Run, tolerance: float) -> int | None:
    """The step from which every parameter stays within `tolerance` of its optimal value."""
    outside = np.flatnonzero(~(run.problem.gaps(run.path) < tolerance).all(axis=1))
    step = int(outside[-1]) + 1 if len(outside) else 0
    return step if step <= run.steps else None
