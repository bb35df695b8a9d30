"""A small, light table of text, in which nothing is read as Markdown."""

from collections.abc import Mapping, Sequence
from html import escape

import streamlit as st


def text_table(name: str, columns: Mapping[str, Sequence[str]]) -> None:
    """The first column names the rows. `name` is for screen readers."""
    head = "".join(f'<th scope="col">{escape(title)}</th>' for title in columns)
    body = "".join(_row(*cells) for cells in zip(*columns.values(), strict=True))
    st.html(
        f'<div class="text-table" role="region" tabindex="0" aria-label="{escape(name)}">'
        f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"
    )


def _row(first: str, *rest: str) -> str:
    cells = (f"<td>{escape(cell)}</td>" for cell in rest)
    return f'<tr><th scope="row">{escape(first)}</th>{"".join(cells)}</tr>'
