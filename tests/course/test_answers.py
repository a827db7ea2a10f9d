"""Each exercise against its solution, other right answers, wrong ones, and mutants."""

import ast
import builtins
import re
import sys
from copy import deepcopy
from pathlib import Path

import pytest

from bowling import CANDLEPIN, CURRENT_FRAME, NO_TAP, notate, running_totals
from bowling.core.rules import first_frame
from bowling.course import check
from bowling.course.contents import lesson_of, lessons
from bowling.course.games import first_frames, whole_games
from bowling.course.submitted import mark_notebook
from bowling.course.table import COMPARED
from bowling.learn.exercises import Trial
from bowling.testing import check_scorer
from bowling.watching import tracer
from bowling.watching.inspection import names_after
from bowling.watching.limits import Timer
from tests.course.lessons import SOLUTION, answer, names_before

TEXT = Path(__file__).with_name("answers.txt").read_text(encoding="utf-8")
ENTRY = re.compile(r"^== (?:right|wrong: ([^\n]*))\n(.*?)(?=^==|\Z)", re.M | re.S)
ANSWERS = [
    (
        [
            name
            for name in re.findall(r"^(?:def )?(\w+)(?:\(| =)", code, re.M)
            if name in lesson_of()
        ][-1],
        words,
        code,
    )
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

each_exercise = pytest.mark.parametrize("name", lesson_of())


def test_no_two_exercises_have_one_name():
    assert sum(len(lesson.exercises) for lesson in lessons()) == len(lesson_of()) == 97


@each_exercise
def test_the_solution_is_right_and_its_examples_can_be_typed_where_it_stands(name):
    exercise = COMPARED.get(name)
    solution = answer(name, SOLUTION[name])
    assert str(eval(f"check({name})", {name: solution, "check": check})).startswith("Right.")
    if exercise:
        known = names_before(name) | {*vars(builtins), name}
        trial = Trial((), "", written=exercise.written)
        for given, wanted in [
            *exercise.examples[:: len(exercise.examples) // 5],
            exercise.examples[-1],
        ]:
            code = compile(trial.call_text(solution, given), "the example", "eval")
            assert names_after(code, "LOAD_NAME", "LOAD_GLOBAL") <= known
            assert exercise.same(eval(code, vars(sys.modules["notebook"])), wanted)


@pytest.mark.parametrize(
    ("name", "rules"),
    [("current_frame", CURRENT_FRAME), ("no_tap", NO_TAP), ("candlepin", CANDLEPIN)],
)
def test_a_solution_that_states_a_rule_agrees_with_the_core(name, rules):
    rule = lesson_of()[name].value_of(name)
    for rolls in first_frames(rules):
        frame = first_frame(rolls, rules)
        assert rule(rolls) == (frame.size, frame.points)


def test_the_solutions_that_score_and_read_a_game_agree_with_the_package():
    running, whole_game = (lesson_of()[name].value_of(name) for name in ("running", "whole_game"))
    for rolls in whole_games():
        assert running(rolls) == running_totals(rolls).unwrap()
        assert whole_game(notate(rolls).unwrap().replace(" ", "")).unwrap() == rolls


@each_exercise
def test_other_answers(name, monkeypatch):
    tried = [(words, code) for one, words, code in ANSWERS if one == name]
    assert {bool(words) for words, _ in tried} == {True, False}
    for words, code in tried:
        with monkeypatch.context() as patched:
            if re.search("never ends|too many|endless|had to stop", words):  # We need not wait.
                patched.setattr(tracer, "MOST_STEPS", 100_000)
            answer(name, code)
            feedback = eval(f"check({name})", {**vars(sys.modules["notebook"]), "check": check})
        assert feedback.status == ("not yet" if words else "right"), f"{code}\n{feedback}"
        assert words.strip() in feedback.message, code


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("evaluate(test,", "calculate(test,"),
        ("evaluate(value,", "calculate(value,"),
        ("evaluate(body,", "calculate(body,"),
        ("evaluate(yes if", "calculate(yes if"),
        ("evaluate(left,", "calculate(left,"),
        ("evaluate(right,", "calculate(right,"),
        ("if truth else", "if truth > 0 else"),
        ("if truth else", "if truth == 1 else"),
        ("yes, no):", "yes, no, *_):"),
        ("value, body):", "value, body, *_):"),
        ("left, right) if", "left, right, *_) if"),
        ("str(name)", "name"),
        ("environment | {name: number}", "{name: number} | environment"),
        ("environment | {name: number}", "{name: number}"),
    ],
)
def test_a_slip_in_any_place_of_the_interpreter_is_seen(old, new):
    assert old in SOLUTION["evaluate"]
    feedback = check(answer("evaluate", SOLUTION["evaluate"].replace(old, new)))
    assert " should give " in feedback.message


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


@pytest.mark.parametrize("name", ["score", "my_score"])
def test_the_whole_scorer_passes_with_validation_and_every_word_of_style(name, short_exam):
    answer("my_score", SOLUTION["my_score"])
    scorer = getattr(sys.modules["notebook"], name)
    assert check_scorer(scorer, validation=True, style="recursive, pure, functional, result")


def test_a_substitution_by_hand_is_marked_in_a_saved_notebook():
    cells = ["from bowling.course import check", SOLUTION["fold_steps"], "check(fold_steps)"]
    said = {}
    mark_notebook(cells, {}, Timer(1), said.__setitem__)
    assert (said["fold_steps"].status, said["recursion_steps"].status) == ("right", "not attempted")
