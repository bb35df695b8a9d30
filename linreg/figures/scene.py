"""What the player is given: still figures, and everything that moves, at every tick."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from linreg.arrays import Floats
from linreg.figures.style import Figure


@dataclass(frozen=True, eq=False)
class Number:
    """A number in a line of text, with one value for each tick."""

    values: Floats
    digits: int = 4  # significant; 0 for a count
    signed: bool = False  # written as "+ 2" or "− 2", to follow another term


# Strings are shown as they are, never as markup.
Text: TypeAlias = tuple[str | Number, ...]


@dataclass(frozen=True, eq=False)
class Mark:
    """Something drawn over a view.

    A path has one point for each tick. In any other shape, a coordinate of shape (k,) stands
    still, and one of shape (ticks, k) moves. A mark that runs out of ticks keeps its last.
    """

    shape: Literal["path", "line", "dots", "sheet", "arrow", "start", "optimum", "handles"]
    x: Floats
    y: Floats
    z: Floats | None = None
    runner: int | None = None  # whose colour it has, and with whom it is hidden
    label: str = ""
    residuals: tuple[Floats, Floats] | None = None  # data points, to be joined to a line
    exit: int | None = None  # the tick at which a path leaves the picture; it ends in an arrow
    squares: bool = False  # with a square on each residual


@dataclass(frozen=True)
class Option:
    """A switch, or with `choices` (value -> label) a menu, in a view's heading."""

    name: str
    label: str
    value: bool | int | str
    choices: tuple[tuple[int | str, str], ...] = ()
    help: str = ""


@dataclass(frozen=True, eq=False)
class View:
    name: str
    title: str
    figure: Figure
    marks: tuple[Mark, ...] = ()
    caption: str = ""
    options: tuple[Option, ...] = ()
    # "pick" reports presses and drags anywhere, and "handles" only those on a handle.
    # "edit" reports a press on empty space, and a drag or deletion of a handle.
    pointer: Literal["pick", "handles", "edit"] | None = None
    subject: str = ""  # zoom and camera are kept for as long as this stays the same


@dataclass(frozen=True, eq=False)
class Runner:
    """One run's entry in the legend."""

    label: str
    colour: str
    variant: int  # picks a line dash and a marker, so that colour is never the only cue
    hover: tuple[Text, ...]


@dataclass(frozen=True, eq=False)
class Clock:
    """The ticks that every view steps through together."""

    unit: Literal["step", "pass"]
    positions: Floats  # in that unit
    pace: Floats  # how far through the playback each tick comes, from 0 to 1
    seconds: float


@dataclass(frozen=True, eq=False)
class Worksheet:
    """A table of numbers that follows the clock."""

    title: Text
    columns: tuple[str, ...]
    rows: tuple[tuple[Text, ...], ...]
    caption: str = ""


@dataclass(frozen=True, eq=False)
class Scene:
    views: tuple[View, ...]
    runners: tuple[Runner, ...] = ()
    clock: Clock | None = None
    equation: Text = ()
    figures: tuple[Text, ...] = ()  # shown beside the equation
    worksheet: Worksheet | None = None
