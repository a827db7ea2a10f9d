"""Every line of a substitution is Python that has the value of the first."""

import ast
import pickle
import runpy
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from returns.result import Failure, Success

import bowling
from bowling.core.frames import split
from bowling.course.contents import lesson_of
from bowling.course.table import COMPARED
from bowling.learn import trace_steps
from bowling.testing import games
from bowling.watching.loading import parsed
from tests.course.lessons import SOLUTION, answer


def pins(rolls):
    if not rolls:
        return 0
    return rolls[0] + pins(rolls[1:])


def add(rolls, so_far=0):
    """A tail call."""
    return add(rolls[1:], so_far=so_far + rolls[0]) if rolls else so_far


def with_a_helper(rolls):
    return 2 * add(rolls)


def best(rolls):
    if not rolls:
        return 0
    rest = best(rolls[1:])
    if rest > rolls[0]:
        return rest
    return rolls[0]


def doubled(rolls):
    match rolls:
        case (first, *rest) if first < 0:
            return doubled(rest)
        case (first, *rest):
            return (first**2, *doubled(rest))
    return ()


def has_strike(rolls):
    return bool(rolls) and (rolls[0] == 10 or has_strike(rolls[1:]))


def finds_a_strike(rolls):
    if not rolls:
        return False
    elif finds_a_strike(rolls[1:]):
        return True
    return rolls[0] == 10


def even(rolls):
    return not rolls or odd(rolls[1:])


def odd(rolls):
    return len(rolls) > 0 and even(rolls[1:])


def count_and_sum(rolls):
    if not rolls:
        return 0, 0
    count, total = count_and_sum(rolls[1:])
    total += rolls[0]
    return count + 1, total


def by_halves(rolls):
    if len(rolls) < 2:
        return sum(rolls)
    half: int = len(rolls) // 2
    left, right = rolls[:half], rolls[half:]
    return by_halves(left) - by_halves(right) ** 2


def as_text(*rolls):
    return (f"{rolls[0]:>2} " + as_text(*rolls[1:])).strip() if rolls else ""


def marks(rolls):
    return as_text(*rolls)


def checked(rolls):
    if not rolls:
        return Success(0)
    return Failure("low") if rolls[0] < 0 else checked(rolls[1:]).map(lambda n: n + rolls[0])


def subsets(rolls):
    if not rolls[2:]:
        return [()]
    smaller = subsets(rolls[1:])
    return smaller + [(rolls[0], *one) for one in smaller]


def ways(rolls):
    return 1 + sum(ways(rolls[step:]) for step in (2, 3) if step <= len(rolls))


SHAPES = [
    *(pins, add, with_a_helper, best, doubled, has_strike, finds_a_strike, even),
    *(count_and_sum, by_halves, marks, checked, subsets, ways),
]


def lines(function, *arguments):
    return [step.expression for step in trace_steps(function, *arguments)]


def assert_the_law(steps, wanted, names):
    assert (steps.problem, steps.result) == ("", wanted)
    assert [eval(step.expression, dict(names)) for step in steps] == [wanted] * len(steps)


@pytest.mark.parametrize("function", SHAPES)
@given(rolls=st.lists(st.integers(-2, 10), max_size=5).map(tuple))
def test_every_line_has_the_value_of_the_first(function, rolls):
    steps = trace_steps(function, rolls)
    assert_the_law(steps, function(rolls), globals())
    assert steps[-1].expression in (repr(steps.result), "Failure('low')", f"Success({sum(rolls)})")


@pytest.mark.parametrize("rules", [bowling.TEN_PIN, bowling.NO_TAP, bowling.DUCKPIN], ids=repr)
@given(data=st.data())
def test_the_law_holds_for_our_split(rules, data):
    rolls = data.draw(games(rules=rules))[:7]
    steps = trace_steps(split, rolls, 10, rules)
    assert_the_law(steps, split(rolls, 10, rules), {**vars(bowling), "split": split})


def test_the_pictures():
    assert lines(pins, (3, 4))[1:4] == ["3 + pins((4,))", "3 + (4 + pins(()))", "3 + (4 + 0)"]
    assert lines(add, (3, 4)) == ["add((3, 4))", "add((4,), so_far=3)", "add((), so_far=7)", "7"]
    assert lines(even, (1, 1)) == ["even((1, 1))", "odd((1,))", "even(())", "True"]
    assert lines(best, (3,))[1] == "(lambda rest: rest if rest > 3 else 3)(best(()))"
    assert lines(split, (10, 4))[1] == "(Strike(bonus=(4,)),) + split((4,), 9)"


def test_the_part_that_changes_next_is_marked_and_text_stays_text():
    steps = trace_steps(pins, (3, 4))
    parts = [line[start:end] for line, start, end in steps]
    assert parts == ["pins((3, 4))", "pins((4,))", "pins(())", "(4 + 0)", "3 + 4", ""]
    assert str(pickle.loads(pickle.dumps(steps))) == str(steps)
    assert "<b>" not in trace_steps(marks, ("<b>",))._repr_html_()


def test_a_long_run_is_cut_and_still_ends_in_its_value():
    steps = trace_steps(pins, (1,) * 300)
    assert_the_law(steps, 300, globals())
    assert (len(steps) <= 101, "left out" in str(steps), steps[-1].expression) == (
        True,
        True,
        "300",
    )


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("return f(n)", "does not shrink"),
        ("while True: pass", "never ends"),
        ("return 1 // n + f(n - 1)", "ZeroDivisionError"),
        ("print(n); return n and f(n - 1)", "not pure"),
        ("seen.append(n); return n and f(n - 1)", "not pure"),
        ("return n and random.random() + f(n - 1)", "same value"),
        ("return n and sum(map(f, range(n)))", "another function"),
        ("return n == 0 or any(f(m) for m in range(n))", "stop early"),
        ("for m in range(n): return f(m)", "`for m in range(n):`"),
        ("yield n", "generator"),
        ("return f(n - 1) if n else object()", "cannot write"),
        ("def go(m): return m and go(m - 1)\n    return go(n)", "inside another"),
    ],
)
def test_what_cannot_be_shown_gets_its_reason_and_no_step(tmp_path, body, words):
    (tmp_path / "work.py").write_text(f"import random\nseen = []\ndef f(n):\n    {body}\n")
    exec(
        compile((tmp_path / "work.py").read_text(), str(tmp_path / "work.py"), "exec"),
        names := {"__name__": "work"},
    )
    steps = trace_steps(names["f"], 3)
    assert (len(steps), words in steps.problem, "`trace`" in str(steps)) == (0, True, True)


def test_a_decorator_that_changes_the_value_gives_no_false_step(tmp_path):
    (tmp_path / "work.py").write_text(
        "from functools import wraps\n"
        "def more(f):\n    return wraps(f)(lambda n: f(n) + 1)\n"
        "@more\ndef f(n):\n    return n and f(n - 1)\n"
    )
    assert len(trace_steps(runpy.run_path(str(tmp_path / "work.py"))["f"], 3)) == 0


RECURSIVE = [
    name for name, lesson in lesson_of().items() if "recursion" in lesson.exercises[name].how
]
NOT_SHOWN = {"read_tree", "calculate", "evaluate"}  # They call themselves inside `bind` or `do`.


@pytest.mark.parametrize("name", [name for name in RECURSIVE if name in COMPARED])
def test_each_recursive_solution_of_the_course_keeps_the_law_or_says_why_not(name):
    solution = answer(name, SOLUTION[name])
    names, inputs = vars(sys.modules["notebook"]), list(COMPARED[name].inputs())
    problems = set()
    for typed in inputs[:: len(inputs) // 6]:
        cell = "arguments = [\n" + ",\n".join(map(repr, typed)) + "]"  # As a student types them.
        exec(compile(ast.Module(parsed(cell, "a cell"), []), "a cell", "exec"), names)
        arguments = names["arguments"]
        steps = trace_steps(solution, *arguments)
        if steps.problem:
            problems.add(steps.problem)
        else:
            assert_the_law(steps, solution(*arguments), names)
    assert bool(problems) == (name in NOT_SHOWN), problems
