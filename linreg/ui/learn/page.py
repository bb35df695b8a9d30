"""Choosing a lesson, and laying it out."""

from dataclasses import replace

import streamlit as st

from linreg.paths import APP_ROOT
from linreg.ui import session
from linreg.ui.binding import bound
from linreg.ui.learn.knobs import Knobs
from linreg.ui.learn.lesson import Demo, Lesson
from linreg.ui.learn.lessons import LESSONS
from linreg.ui.player import play

_SLUGS = list(LESSONS)
_LAST_OPENED = "last-lesson"
_VERDICTS = {
    True: ":green[:material/check_circle: **Solved.**] ",
    False: ":orange[:material/pending: **Not yet.**] ",
}


def choose_lesson() -> Lesson:
    """The lesson that the address names, or else the last one opened."""
    slug = st.query_params.get("lesson") or st.session_state.get(_LAST_OPENED, _SLUGS[0])
    if slug not in LESSONS:
        session.report(f"There is no lesson called “{slug[:40]}”, so this is the first.")
        slug = _SLUGS[0]
    if st.query_params.to_dict() != {"lesson": slug}:
        _go(slug)
    st.session_state[_LAST_OPENED] = slug
    with st.sidebar:
        bound(st.radio, "Lessons", slug, _go, key="lesson", options=_SLUGS, format_func=_heading)
    return LESSONS[slug]


def show_lesson(lesson: Lesson) -> None:
    notation = session.current().display.notation
    top = st.container(key="lesson-top", horizontal=True, vertical_alignment="center")
    prose, bench = st.columns([6, 5], gap="medium")
    controls = bench.container(key="lesson-controls", horizontal=True, gap="medium")
    challenge = bench.container(key="lesson-challenge", gap="xsmall")
    question = challenge.empty()
    reply = challenge.container(horizontal=True, vertical_alignment="center")
    with controls:
        demo = lesson.demonstrate(Knobs(lesson.slug, notation, reply))

    def text(section: str) -> str:
        return lesson.text(section, demo.facts, notation)

    with top:
        st.header(_heading(lesson.slug), anchor=False, width="stretch")
        _navigation(lesson, demo)
    prose.markdown(text("Opening"))
    if asked := text("Challenge"):
        question.markdown(f"**Challenge.** {asked}")
    if demo.solved is not None:
        reply.markdown(_VERDICTS[demo.solved] + text("Solved" if demo.solved else "Hint"))
    with st.container(key="lesson-views"):
        play(demo.scene, demo.on_input, key=f"{lesson.slug}-player")
    st.container(key="lesson-notice").markdown(text("Notice"))


def _navigation(lesson: Lesson, demo: Demo) -> None:
    if demo.experiment and st.button(f"Open on {demo.page.title()}", icon=":material/science:"):
        display = replace(demo.experiment.display, notation=session.current().display.notation)
        session.open_experiment(replace(demo.experiment, display=display))
        st.switch_page(APP_ROOT / "pages" / f"{demo.page}.py")
    place = _SLUGS.index(lesson.slug)
    for label, other in (("Previous", place - 1), ("Next", place + 1)):
        exists = 0 <= other < len(_SLUGS)
        st.button(label, on_click=_go, args=(_SLUGS[other % len(_SLUGS)],), disabled=not exists)


def _heading(slug: str) -> str:
    place = _SLUGS.index(slug) + 1
    return f"{place} · " * (place < len(_SLUGS)) + LESSONS[slug].title


def _go(slug: str) -> None:
    st.query_params.from_dict({"lesson": slug})
