"""The target against each column, and the correlations, a few columns at a time."""

import streamlit as st

from linreg.analysis.column_pairs import correlations, pairs, plottable
from linreg.figures.column_views import correlation_view, pair_view
from linreg.figures.scene import Scene
from linreg.tables import Kind, Table
from linreg.ui.experiment import Model
from linreg.ui.player import play
from linreg.ui.widgets import plain
from linreg.wording import listing, shortened

_PANELS = 6
_CORRELATED = 11  # beside the target: more would leave no room for the numbers


def pictures(table: Table, model: Model) -> None:
    target, features = str(model.target), frozenset(model.features or ())
    drawable = plottable(table)
    # The model's own features come first.
    names = sorted((n for n in drawable if n != target), key=lambda name: name not in features)
    if not names:
        return
    with st.container(key="pictures-heading", horizontal=True, vertical_alignment="center"):
        st.markdown(f"**“{plain(shortened(target))}” against each column**", width="content")
        first = _first_shown(len(names))
        shown = pairs(table, target, tuple(names[first : first + _PANELS]))
        if any(pair.is_sample for pair in shown):
            words = "A sample of the rows is drawn, outliers too; r uses all."
            st.caption(words, width="content")
    with st.container(key="data-pictures", horizontal=True, gap="xsmall"):
        roomy = len(shown) <= 2
        views = tuple(pair_view(pair, pair.feature.name in features, roomy) for pair in shown)
        play(Scene(views), key="pairs")
        _correlations(table, target, names, first)
    if rest := [name for name in table.frame.columns if name not in drawable and name != target]:
        st.caption(plain(f"Not drawn, having one value or too many categories: {listing(rest)}."))


def _first_shown(total: int) -> int:
    if total <= _PANELS:
        return 0
    return st.selectbox(
        "Columns to draw",
        range(0, total, _PANELS),
        format_func=lambda first: f"{first + 1:,} to {min(first + _PANELS, total):,} of {total:,}",
        key=f"first-pair-of-{total}",
        label_visibility="collapsed",
        width=200 if total > 99 else 140,
    )


def _correlations(table: Table, target: str, names: list[str], first: int) -> None:
    """Among the columns of numbers and dates, from about the first that is drawn."""
    is_ordered = [plottable(table)[name] is not Kind.TEXT for name in names]
    ordered = [name for name, keep in zip(names, is_ordered, strict=True) if keep]
    if len(ordered) > 1:  # a single r is already under its plot
        start = max(min(sum(is_ordered[:first]), len(ordered) - _CORRELATED), 0)
        chosen = (target, *ordered[start : start + _CORRELATED])
        view = correlation_view(chosen, correlations(table, chosen), len(ordered) + 1)
        play(Scene((view,)), key="correlations")
