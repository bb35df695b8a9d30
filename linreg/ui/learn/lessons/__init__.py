"""The lessons, in order. Each is a module and a Markdown file of the same name."""

from linreg.ui.learn.lesson import Lesson
from linreg.ui.learn.lessons import (
    cost,
    hypothesis,
    learning_rate,
    many_features,
    momentum,
    normal_equation,
    one_step,
    sandbox,
    scaling,
    wrong_line,
)

_IN_ORDER = (
    *(hypothesis, cost, one_step, learning_rate, many_features),
    *(scaling, normal_equation, momentum, wrong_line, sandbox),
)
LESSONS = {
    (slug := module.__name__.rpartition(".")[2].replace("_", "-")): Lesson(slug, module.demonstrate)
    for module in _IN_ORDER
}
