"""Each exercise against its solution, other right answers, wrong ones, and mutants."""

import ast
import re
from copy import deepcopy
from pathlib import Path

import pytest

from bowling.course import check
from bowling.course.contents import LESSON_OF, LESSONS
from bowling.watching import tracer
from tests.course.lessons import SOLUTION, SOLUTIONS, answer

TEXT = Path(__file__).with_name("answers.txt").read_text(encoding="utf-8")
ENTRY = re.compile(r"^== (?:right|wrong: ([^\n]*))\n(.*?)(?=^==|\Z)", re.M | re.S)
ANSWERS = [
    ([name for name in re.findall(r"^def (\w+)", code, re.M) if name in LESSON_OF][-1], words, code)
    for words, code in ENTRY.findall(TEXT)
]
SWAPS = {
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.Add,
    ast.Div: ast.FloorDiv,
    ast.Eq: ast.NotEq,
    ast.Gt: ast.GtE,
    ast.GtE: ast.Gt,
    ast.LtE: ast.Lt,
    ast.Or: ast.And,
}
# Mutants that are right answers too, by the line that has changed.
STILL_RIGHT = {
    "more_pins_fewer_points": ["return ((9, 0, 9, 1) + (0,) * 16, (5, 5, 7) + (0,) * 17)"],
    "open_games": [
        "pairs = [(first, second) for first in range(11) for second in range(10 - first)]"
    ],
    "personal_bests": ["best = -2"],
    "machine_for": ["@rule(score=st.integers(1, 300))", "@rule(score=st.integers(0, 301))"],
}

each_exercise = pytest.mark.parametrize("name", LESSON_OF)


def test_the_notebooks_have_the_exercises_of_the_contents():
    assert [tuple(each) for each in SOLUTIONS.values()] == list(LESSONS.values())


@each_exercise
def test_the_solution_is_right(name):
    assert str(check(answer(name, SOLUTION[name]))).startswith("Right.")


@each_exercise
def test_other_answers(name, monkeypatch):
    tried = [(words, code) for one, words, code in ANSWERS if one == name]
    assert sum(not words for words, _ in tried) >= 2
    assert sum(bool(words) for words, _ in tried) >= 2
    for words, code in tried:
        with monkeypatch.context() as patched:
            if re.search("never ends|too many|endless|had to stop", words):  # We need not wait.
                patched.setattr(tracer, "MOST_STEPS", 100_000)
            feedback = check(answer(name, code))
        assert feedback.status == ("not yet" if words else "right"), f"{code}\n{feedback}"
        assert words.strip() in feedback.message, code


def mutants(code):
    """The code with one operator swapped, one number raised, or one `max` turned round."""
    tree = ast.parse(code)
    for place in range(len(list(ast.walk(tree)))):
        mutant = deepcopy(tree)
        match node := list(ast.walk(mutant))[place]:
            case ast.BinOp(op=op) | ast.BoolOp(op=op) if type(op) in SWAPS:
                node.op = SWAPS[type(op)]()
            case ast.Compare(ops=[op, *others]) if type(op) in SWAPS:
                node.ops = [SWAPS[type(op)](), *others]
            case ast.Constant(value) if type(value) is int:
                node.value += 1
            case ast.Name("max"):
                node.id = "min"
            case _:
                continue
        yield ast.unparse(mutant)


@each_exercise
def test_mutants_of_the_solution(name):
    original = ast.unparse(ast.parse(SOLUTION[name])).splitlines()
    passed = [one for one in mutants(SOLUTION[name]) if check(answer(name, one)).status == "right"]
    changes = [line.strip() for one in passed for line in one.splitlines() if line not in original]
    assert changes == STILL_RIGHT.get(name, [])
