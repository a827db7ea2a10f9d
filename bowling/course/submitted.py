"""A notebook as a student saved it: which exercises it has, and the feedback on each."""

import ast
import re
import sys
from collections.abc import Callable, Mapping, Sequence
from types import ModuleType

from bowling.course.contents import check_as, lesson_of, lessons
from bowling.learn.exercises import Exercise
from bowling.learn.feedback import Feedback, not_yet
from bowling.watching.limits import Timer
from bowling.watching.loading import StatementRunner, as_python, ipython_names, parsed

IMPORTS_THE_CHECK = re.compile(r"^ *from (bowling\.course|checks) import .*\bcheck\b", re.MULTILINE)
CHECKS = re.compile(r"^(?:[^#\s][^#\n]*\.|print\()?check\((\w+)\)", re.MULTILINE)
ASKS_OR_DEFINES = re.compile(r"^(?:check\(|def )(\w+)", re.MULTILINE)


def exercises_of(cells: Sequence[str]) -> tuple[str, ...]:
    """All those of the lesson that it has most of. To delete an exercise does not raise a mark."""
    code = "\n".join(cells)
    named = set(ASKS_OR_DEFINES.findall(code)) & lesson_of().keys()
    if not named or not IMPORTS_THE_CHECK.search(code):
        return ()
    every = (tuple(lesson.exercises) for lesson in lessons())
    return max(every, key=lambda names: len(named.intersection(names)))


def other_exercises(cells: Sequence[str]) -> set[str]:
    """The answers that it checks, and that are not the course's."""
    return set(CHECKS.findall("\n".join(cells))) - lesson_of().keys()


def mark_notebook(
    cells: Sequence[str],
    own: Mapping[str, Exercise],
    timer: Timer,
    on_feedback: Callable[[str, Feedback], object],
) -> None:
    """Run the cells, and judge each answer where it is checked. `own` are a teacher's exercises.

    What is not right there is judged again at the end, since cells may have been run in another
    order. So an exercise can get feedback more than once, and a right answer is never taken back.
    """
    notebook = sys.modules["notebook"] = ModuleType("notebook")
    names = vars(notebook)
    names.update(ipython_names(names))
    runner, waiting = (
        StatementRunner(names, timer),
        list(dict.fromkeys([*exercises_of(cells), *own])),
    )
    broken: dict[str, Feedback] = {}

    def judge(name: str) -> Feedback:
        if callable(answer := names.get(name)):
            return own[name].check(answer) if name in own else check_as(name, answer)
        return broken.get(name, Feedback("not attempted", f"There is no function called {name}."))

    for number, cell in enumerate(cells, start=1):
        place = f"code cell {number}"
        try:
            statements = parsed(as_python(cell), place)
        except SyntaxError as error:
            why = not_yet(f"Its cell is not Python: {error.msg}, at line {error.lineno}.")
            broken |= dict.fromkeys(ASKS_OR_DEFINES.findall(cell), why)
            continue
        for statement in statements:
            match statement:
                case ast.Expr(
                    ast.Call(ast.Name("check") | ast.Attribute(attr="check"), [ast.Name(name)])
                ) if name in waiting:
                    if feedback := judge(name):
                        waiting.remove(name)
                    on_feedback(name, feedback)
                case _:
                    runner.run(statement, place)
    runner.put_functions_back()
    for name in waiting:
        on_feedback(name, judge(name))
