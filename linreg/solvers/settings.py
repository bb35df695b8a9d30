"""A solver's setting, declared once for validation, widgets, links and tests."""

from dataclasses import dataclass, field
from typing import Any

from linreg.checks import check_choice, check_number


@dataclass(frozen=True)
class Setting:
    """A number from `low` to `high`, or one of `choices`. A default of None may be left unset."""

    default: float | str | None
    label: str
    help: str
    low: float = 0
    high: float = 0
    whole: bool = False
    choices: tuple[str, ...] = ()

    def check(self, value: object) -> None:
        if value is None and self.default is None:
            return
        if self.choices:
            check_choice(self.label, value, self.choices)
        else:
            check_number(self.label, value, self.low, self.high, whole=self.whole)

    def field(self) -> Any:
        """This setting as a field of a solver's dataclass."""
        return field(default=self.default, metadata={"setting": self})
