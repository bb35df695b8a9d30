"""Checks on the plain values that callers pass in."""

from numbers import Integral, Real

from linreg.errors import InputError
from linreg.wording import setting


def check_number(name: str, value: object, low: float, high: float, *, whole: bool = False) -> None:
    """Refuse anything but a number from `low` to `high`."""
    is_number = isinstance(value, Integral if whole else Real) and not isinstance(value, bool)
    if not (is_number and low <= value <= high):  # type: ignore[operator]
        raise InputError(
            f"{name} must be a {'whole ' if whole else ''}number from {setting(low, 10)} to "
            f"{setting(high, 10)}, not {value!r}."
        )


def check_choice(name: str, value: object, choices: tuple[str, ...]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise InputError(f"{name} must be one of {', '.join(choices)}; not {value!r}.")
