"""A whole table as columns of text, before any cell is given a meaning."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from linreg.tables.records import Record

Cells: TypeAlias = Any  # a pyarrow.ChunkedArray of strings, in which an empty cell is null
Mask: TypeAlias = NDArray[np.bool_]

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")
_SAMPLE_RUNS, _SAMPLE_RUN_ROWS = 10, 40
_CELLS_WORTH_THREADS = 100_000


@dataclass(frozen=True, eq=False)
class Grid:
    """Columns of equal length, and what was odd about each row as it was written."""

    columns: Sequence[Cells]
    surplus: NDArray[np.int8]  # -1 if a row had too few cells, 1 if it had too many

    @classmethod
    def of_lists(cls, rows: Any, width: int) -> "Grid":
        """From an Arrow list of strings for each row."""
        offsets = rows.offsets.to_numpy()
        starts, lengths = offsets[:-1], np.diff(offsets)
        cells = pc.utf8_trim(rows.values, " \t\0\x1a")
        filled = pc.not_equal(cells, "")
        cells = pc.if_else(filled, cells, None)
        columns = [
            pa.chunked_array([cells.take(pa.array(starts + n, mask=lengths <= n))])
            for n in range(width)
        ]
        so_far = np.append(0, np.cumsum(as_mask(filled)))
        too_long = so_far[offsets[1:]] > so_far[starts + np.minimum(lengths, width)]
        return cls(columns, too_long.astype(np.int8) - (lengths < width))

    @classmethod
    def of_rows(cls, rows: Iterable[Sequence[str]], width: int) -> "Grid":
        return cls.of_lists(pa.array(rows, pa.list_(pa.string())), width)

    @classmethod
    def joined(cls, parts: Sequence["Grid"]) -> "Grid":
        columns = [
            pa.chunked_array([chunk for piece in pieces for chunk in piece.chunks], pa.string())
            for pieces in zip(*(part.columns for part in parts), strict=True)
        ]
        return cls(columns, np.concatenate([part.surplus for part in parts]))

    def __len__(self) -> int:
        return len(self.surplus)

    def without(self, unwanted: Mask) -> "Grid":
        count = len(self) - int(unwanted.sum())
        if not unwanted[:count].any():  # only rows at the end, so nothing need be copied
            return Grid([column[:count] for column in self.columns], self.surplus[:count])
        wanted = pa.array(~unwanted)
        return Grid([column.filter(wanted) for column in self.columns], self.surplus[~unwanted])

    def rows(self, start: int, stop: int) -> list[Record]:
        """A few rows, each numbered by its position."""
        columns = (column[start:stop].to_pylist() for column in self.columns)
        return [
            Record(position, tuple((cell or "").strip() for cell in cells))
            for position, cells in enumerate(zip(*columns, strict=True), start)
        ]


def as_mask(flags: Any) -> Mask:
    """Arrow's booleans as NumPy's, with null as false."""
    return np.asarray(flags.fill_null(False), dtype=np.bool_)


def matching(cells: Cells, pattern: str) -> Mask:
    return as_mask(pc.match_substring_regex(cells, pattern))


def spread_sample(cells: Cells) -> Cells:
    """Runs of cells from all along a column, or all of a short one."""
    if len(cells) <= _SAMPLE_RUNS * _SAMPLE_RUN_ROWS:
        return cells
    starts = np.linspace(0, len(cells) - _SAMPLE_RUN_ROWS, _SAMPLE_RUNS).astype(int).tolist()
    runs = [chunk for start in starts for chunk in cells.slice(start, _SAMPLE_RUN_ROWS).chunks]
    return pa.chunked_array([pa.concat_arrays(runs)])


def bytes_of(chunk: Any) -> tuple[NDArray[np.int32], bytes]:
    """Where each cell of an Arrow array starts, and the bytes of all of them."""
    _, offsets, data = chunk.buffers()
    starts = np.frombuffer(offsets, np.int32, len(chunk) + 1, 4 * chunk.offset)
    return starts - starts[0], data[starts[0] : starts[-1]].to_pybytes() if data else b""


def starts_like_number(cells: Cells) -> Mask:
    """Whether a digit comes first, or after a minus. Far faster than a pattern."""
    flags = [np.zeros(0, bool)]
    for chunk in filter(len, cells.chunks):
        starts, data = bytes_of(chunk)
        octets = np.frombuffer(data + b"  ", np.uint8)
        at = starts[:-1] + (octets.take(starts[:-1]) == ord("-"))
        flags.append((octets.take(at) - ord("0") < 10) & (at < starts[1:]))
    return np.concatenate(flags)


def in_parallel(
    work: Callable[[_Item], _Result], items: Sequence[_Item], cells: int
) -> list[_Result]:
    """Arrow releases the interpreter's lock, so large jobs gain from threads."""
    if cells < _CELLS_WORTH_THREADS:
        return list(map(work, items))
    with ThreadPoolExecutor(min(pa.cpu_count(), 4)) as pool:
        return list(pool.map(work, items))
