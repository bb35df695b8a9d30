"""Who won, in one line and in full."""

from collections.abc import Sequence

import streamlit as st

from linreg.analysis.race import Standing, standings
from linreg.run import Outcome
from linreg.ui import session
from linreg.ui.compare.controls import tune_all
from linreg.ui.compare.entries import Entry
from linreg.ui.compare.finish_line import finish_line, finish_line_control, percent
from linreg.ui.text_table import text_table
from linreg.ui.verdict_line import news_line
from linreg.wording import count, listed, number, setting, shortened

_OUTCOMES = {
    Outcome.CONVERGED: "Converged",
    Outcome.UNFINISHED: "Not there yet",
    Outcome.DIVERGED: "Diverged",
}
_MOST_TERMS = 12


def result_line(entries: Sequence[Entry]) -> None:
    hint = "Find each run's best learning rate, so that nobody wins by a default."
    if news_line(*_result(entries)).button("Tune all", help=hint):
        tune_all(entries)
        st.rerun()


def leaderboard(entries: Sequence[Entry]) -> None:
    finish_line_control()
    ranked, problem = _ranked(entries), session.problem()
    runs = [entries[each.index].run for each in ranked]
    exact = session.summary().coefficients
    rates = [getattr(run.solver, "learning_rate", None) for run in runs]
    columns = {
        "Run": [*(entries[each.index].label for each in ranked), "Exact fit"],
        "α": [*(setting(rate) if rate else "–" for rate in rates), ""],
        "Outcome": [*(_OUTCOMES[each.outcome] for each in ranked), ""],
        "Steps to arrive": [*(_amount(each.steps) for each in ranked), ""],
        "Passes": [*(_amount(each.passes) for each in ranked), ""],
        "Final excess cost": [*(number(each.final_excess, 3) for each in ranked), "0"],
    }
    for j, term in enumerate(problem.terms[:_MOST_TERMS]):
        values = [*(each.coefficients[j] for each in ranked), exact[j]]
        # Spaces keep a term apart from any other column of the same name.
        columns[shortened(term, 24) + " " * (j + 1)] = [number(value, 5) for value in values]
    text_table("Leaderboard", columns)
    cut = f" The first {_MOST_TERMS} are shown." * (len(problem.terms) > _MOST_TERMS)
    st.caption(
        "A dash means that the run did not arrive. A pass reads every row once. "
        f"Coefficients are in the data's own units.{cut}"
    )


def _ranked(entries: Sequence[Entry]) -> list[Standing]:
    by_passes = session.current().display.clock == "pass"
    return standings([entry.run for entry in entries], finish_line(), by_passes)


def _result(entries: Sequence[Entry]) -> tuple[str, str]:
    ranked, within = _ranked(entries), f"within {percent(finish_line())} of the exact fit"
    first, by_passes = ranked[0], session.current().display.clock == "pass"
    if first.outcome is Outcome.DIVERGED:
        return "bad", "Every run diverged: the learning rates are too large."
    name = "Run {} ({})".format(*entries[first.index].label.split(" ", 1))
    if first.steps is None or first.passes is None:
        return "caution", f"No run comes {within}. {name} ends with the lowest cost."
    taken = f"{_amount(first.passes)} pass{'es' * (first.passes != 1)}"
    taken = taken if by_passes else count(first.steps, "step")
    level = [
        s for s in ranked if (s.passes == first.passes if by_passes else s.steps == first.steps)
    ]
    if len(level) > 1:
        places = sorted(entries[each.index].place + 1 for each in level)
        return "good", f"Runs {listed(places, most=8)} tie: {within} after {taken}."
    return "good", f"{name} is first: {within} after {taken}."


def _amount(value: float | None) -> str:
    return "–" if value is None else setting(value, 3)
