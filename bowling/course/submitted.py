"""A notebook as a student saved it: which exercises it has, and the feedback on each."""

import ast
import re
import sys
from collections.abc import Callable, Mapping, Sequence
from types import ModuleType
from typing import Any

from bowling.course.contents import check_as, is_by_hand, lesson_of, lessons
from bowling.course.handout import Lesson
from bowling.errors.quoting import raised
from bowling.learn.exercises import Exercise
from bowling.learn.feedback import Feedback, not_yet
from bowling.watching.limits import Timer
from bowling.watching.loading import (
    StatementRunner,
    as_python,
    ipython_names,
    names_set_by,
    needs_a_newer_python,
    parsed,
)

IMPORTS_THE_CHECK = re.compile(r"^ *from (bowling\.course|checks) import .*\bcheck\b", re.MULTILINE)
CHECKS = re.compile(r"^(?:[^#\s][^#\n]*\.|print\()?check\((\w+)\)", re.MULTILINE)
LACKS_A_NAME = re.compile(r"(?:import name|has no attribute) ('\w+')")
ASKS_OR_DEFINES = re.compile(r"^(?:check\(|def )(\w+)", re.MULTILINE)


def lesson_in(cells: Sequence[str]) -> Lesson | None:
    """The notebook of the course that this is a copy of: the one that it has most exercises of."""
    code = "\n".join(cells)
    named = set(ASKS_OR_DEFINES.findall(code)) & lesson_of().keys()
    if not named or not IMPORTS_THE_CHECK.search(code):
        return None
    checked = named.intersection(CHECKS.findall(code))
    return max(
        lessons(), key=lambda one: [len(names & one.exercises.keys()) for names in (checked, named)]
    )


def exercises_of(cells: Sequence[str]) -> tuple[str, ...]:
    """All those of its lesson. To delete an exercise does not raise a mark."""
    lesson = lesson_in(cells)
    return tuple(lesson.exercises) if lesson else ()


def other_exercises(cells: Sequence[str]) -> set[str]:
    """The answers that it checks, and that are not the course's."""
    return set(CHECKS.findall("\n".join(cells))) - lesson_of().keys()


def mark_notebook(
    cells: Sequence[str],
    own: Mapping[str, Exercise],
    timer: Timer,
    on_feedback: Callable[[str, Feedback], object],
) -> str:
    """Run the cells, and judge each answer where it is checked. `own` are a teacher's exercises.

    What is not right there is judged again at the end, since cells may have been run in another
    order. So an exercise can get feedback more than once, and a right answer is never taken back.

    Returns a sentence if the notebook may be too new for this Python, and otherwise "".
    """
    notebook = sys.modules["notebook"] = ModuleType("notebook")
    names = vars(notebook)
    names.update(ipython_names(names))
    runner, waiting = (
        StatementRunner(names, timer),
        list(dict.fromkeys([*exercises_of(cells), *own])),
    )
    broken: dict[str, Feedback] = {}

    doubts: list[str] = []

    def judge(name: str) -> Feedback:
        feedback = Feedback("not attempted", f"There is no function called {name}.")
        answer: Any = names.get(name)
        if callable(answer) or (is_by_hand(name) and answer not in (None, ...)):
            feedback = own[name].check(answer) if name in own else check_as(name, answer)
        doubt(f"In {name}, a module lacks a name.", " ".join(LACKS_A_NAME.findall(str(feedback))))
        return broken.get(name, feedback) if feedback.status == "not attempted" else feedback

    def doubt(fact: str, sign: str) -> None:
        if too_new := needs_a_newer_python(sign):
            doubts.append(f"{fact} {too_new}")

    def run(statement: ast.stmt, place: str) -> None:
        runner.errors.clear()
        runner.run(statement, place)
        for error in runner.errors:
            doubt(f"An import fails in {place}.", " ".join(LACKS_A_NAME.findall(str(error))))
            if isinstance(statement, ast.FunctionDef | ast.Assign):
                why = not_yet(f"The statement that defines it raised {raised(error)}.")
                broken.update(dict.fromkeys(names_set_by(statement), why))

    for number, cell in enumerate(cells, start=1):
        place = f"code cell {number}"
        try:
            statements = parsed(as_python(cell), place)
        except SyntaxError as error:
            why = not_yet(f"Its cell is not Python: {error.msg}, at line {error.lineno}.")
            broken |= dict.fromkeys(ASKS_OR_DEFINES.findall(cell), why)
            doubt(f"I cannot read line {error.lineno} of {place}.", error.text or "")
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
                    run(statement, place)
    runner.put_functions_back()
    for name in waiting:
        on_feedback(name, judge(name))
    return doubts[0] if doubts else ""
