"""Thirty visitors at once, beside one."""

import asyncio
from collections.abc import Iterator
from contextlib import AsyncExitStack

import numpy as np

from benchmarks.measuring import Result
from benchmarks.visitor import Visitor, visiting
from scripts.browser import serving

_CHANGES = 20  # by each visitor
_PAUSE = 2.0  # seconds between them, on average


def results() -> Iterator[Result]:
    with serving() as server:
        alone, crowded = (asyncio.run(_p95(server.url, visitors)) for visitors in (1, 30))
    yield Result("30 visitors, a change each every 2 s, p95", crowded, "one visitor", alone, 4)


async def _p95(url: str, visitors: int) -> float:
    async with AsyncExitStack() as stack:
        present = [await stack.enter_async_context(visiting(url)) for _ in range(visitors)]
        times = await asyncio.gather(*(_work(each, seed) for seed, each in enumerate(present)))
    return 1000 * float(np.percentile(times, 95))


async def _work(visitor: Visitor, seed: int) -> list[float]:
    """People do not keep time with each other, so their changes sometimes collide."""
    rng, times = np.random.default_rng(seed), [0.0]
    await asyncio.sleep(rng.uniform(0, _PAUSE))
    for _ in range(_CHANGES):
        await asyncio.sleep(_PAUSE * rng.uniform(0.75, 1.25) - times[-1])
        times.append(await visitor.set_rate(rng.uniform(0.001, 0.02)))
    return times[1:]
