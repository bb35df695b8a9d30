"""Lessons to touch, and a sandbox."""

from linreg.ui.learn.page import choose_lesson, show_lesson

show_lesson(choose_lesson())
