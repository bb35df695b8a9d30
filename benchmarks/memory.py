"""Memory and time as the rows grow, and the server's memory as it is used."""

import asyncio
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import psutil

from benchmarks.measuring import Result, sample_frame
from benchmarks.visitor import SERVER_FLAGS, visiting
from scripts.browser import ROOT, serving

_FEATURES = 10
_BOUND = "4 × the numbers + the file"
# In a process of its own, so that its peak is this job's alone. Linux only.
_FIT = """
import re, sys, time, linreg
def peak():
    return int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]) / 1000
def fit(source):
    problem = linreg.make_problem(linreg.read_table(source))
    linreg.solve(problem), linreg.summarize(problem).standard_errors
fit(b"x,y\\n1,2\\n2,3\\n4,4\\n")
before, began = peak(), time.perf_counter()
fit(sys.argv[1])
print(peak() - before, 1000 * (time.perf_counter() - began))
"""


def results() -> Iterator[Result]:
    (small, quick, _), (large, slow, file) = _fit(200_000), _fit(2_000_000)
    work = "Read and fit 2,000,000 × 10"
    yield Result(f"{work}: time", slow, "a tenth of the rows", quick, 11)
    yield Result(f"{work}: peak memory", large, "a tenth of the rows", small, 11, unit="MB")
    yield Result("The same peak", large, _BOUND, _bound(2_000_000, _FEATURES, file), 1, unit="MB")
    peak, _, file = _fit(2_000_000, features=1)
    yield Result(
        "The peak for 2,000,000 × 1", peak, _BOUND, _bound(2_000_000, 1, file), 1, unit="MB"
    )

    with serving(*SERVER_FLAGS) as server:
        half, whole = asyncio.run(_reruns(server.url, server.pid))
    yield Result("Server memory after 10,000 reruns", whole, "after 5,000", half, 1.1, unit="MB")
    # Streamlit keeps a session for two minutes after it leaves; the test would only measure that.
    with serving(*SERVER_FLAGS, "--server.disconnectedSessionTTL=2") as server:
        half, whole = asyncio.run(_uploads(server.url, server.pid))
    yield Result(
        "After 200 visitors upload 9 MB and leave", whole, "after 100", half, 1.1, unit="MB"
    )


def _bound(rows: int, features: int, file: float) -> float:
    return 4 * rows * (features + 1) * 8 / 1e6 + file


def _fit(rows: int, features: int = _FEATURES) -> tuple[float, float, float]:
    """Peak megabytes, milliseconds, and the file's megabytes."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "table.csv"
        sample_frame(rows, features).round(4).to_csv(file, index=False)
        command = [sys.executable, "-c", _FIT, str(file)]
        tries = [subprocess.check_output(command, cwd=ROOT).split() for _ in range(3)]
        peaks, times = np.array(tries, dtype=float).T
        return peaks.max(), times.min(), file.stat().st_size / 1e6


async def _reruns(url: str, pid: int) -> list[float]:
    used = []
    async with visiting(url) as visitor:
        for rerun in range(10_000):
            await visitor.set_rate(0.001 + rerun * 1e-6)
            used.append(_megabytes(pid))
    return _peaks_of_halves(used)


async def _uploads(url: str, pid: int) -> list[float]:
    content, used = sample_frame(100_000, _FEATURES).round(4).to_csv(index=False).encode(), []
    for _ in range(200):
        async with visiting(url) as visitor:
            await visitor.upload(content)
        used.append(_megabytes(pid))
    return _peaks_of_halves(used)


def _peaks_of_halves(used: list[float]) -> list[float]:
    return [max(used[: len(used) // 2]), max(used[len(used) // 2 :])]


def _megabytes(pid: int) -> float:
    return float(psutil.Process(pid).memory_info().rss / 1e6)
