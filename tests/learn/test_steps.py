"""Every line of a substitution is Python that has the value of the first."""

import ast
import pickle
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from returns.result import Failure, Success

import bowling
from bowling.core.frames import split
from bowling.core.scoring import total_of
from bowling.core.validation import check_balls
from bowling.course.contents import lesson_of
from bowling.course.table import COMPARED
from bowling.learn import trace_steps
from bowling.testing import games
from bowling.watching.loading import parsed
from tests.course.lessons import SOLUTION, answer
from tests.helpers import defined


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


def assert_the_law(steps, wanted):
    assert (steps.problem, steps.result) == ("", wanted)
    assert [eval(step.expression, dict(steps.names)) for step in steps] == [wanted] * len(steps)


@pytest.mark.parametrize("function", SHAPES)
@given(rolls=st.lists(st.integers(-2, 10), max_size=5).map(tuple))
def test_every_line_has_the_value_of_the_first(function, rolls):
    steps = trace_steps(function, rolls)
    assert_the_law(steps, function(rolls))
    assert steps[-1].expression in (repr(steps.result), "Failure('low')", f"Success({sum(rolls)})")


@pytest.mark.parametrize("rules", [bowling.TEN_PIN, bowling.NO_TAP, bowling.DUCKPIN], ids=repr)
@given(data=st.data())
def test_the_law_holds_for_our_split(rules, data):
    rolls = data.draw(games(rules=rules))[:7]
    steps = trace_steps(split, rolls, 10, rules)
    assert_the_law(steps, split(rolls, 10, rules))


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
    assert_the_law(steps, 300)
    assert (len(steps) <= 101, "left out" in str(steps), steps[-1].expression) == (
        True,
        True,
        "300",
    )


START = """import random
from dataclasses import dataclass
from functools import cache, partial, reduce, wraps
from operator import add
from returns.maybe import Maybe, Nothing, Some
from returns.result import Failure, Result, Success, safe
from toolz import compose, curried, pipe
seen = []
def square(x): return x * x
def half(n): return Failure("odd") if n % 2 else Success(n // 2)
class Cell:
    def __init__(self, pins, rest=None): self.pins, self.rest = pins, rest
    def total(self): return self.pins + (self.rest.total() if self.rest else 0)
"""


def steps_of(body, before=""):
    return trace_steps(defined(f"{START}{before}\ndef f(n):\n    {body}\n")["f"], 3)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("while True: pass", "never ends"),
        ("print(n); return n and f(n - 1)", "not pure"),
        ("seen.append(n); return n and f(n - 1)", "not pure"),
        ("return n and random.random() + f(n - 1)", "same value"),
        ("for m in range(n): return f(m)", "a `for` loop, in line 16"),
        ("yield n", "generator"),
        ("return (m := n - 1) and f(m)", ":="),
        ("balls = iter((1, 2)); return next(balls) + next(balls)", "iterator is used twice"),
    ],
)
def test_what_cannot_be_shown_gets_its_reason_and_no_step(body, words):
    steps = steps_of(body)
    assert (len(steps), words in steps.problem, "`trace`" in str(steps)) == (0, True, True)


def test_at_the_prompt_it_asks_for_a_file():
    exec("def f(n): return n and f(n - 1)", names := {})
    assert "in a file or in a notebook" in trace_steps(names["f"], 2).problem


@pytest.mark.parametrize(
    ("body", "line", "words"),
    [
        ("return f(n)", "f(3)", "does not shrink"),
        ("return 1 + f(n - 1)", "1 + (1 + f(1))", "no base case"),
        ("return 6 // n + f(n - 1)", "2 + (3 + (6 + (6 // 0 + f(-1))))", "ZeroDivisionError"),
        ("return n and totl + f(n - 1)", "totl + f(2)", "NameError"),
        (
            "if n < 2: raise ValueError(n)\n    return 2 * f(n - 1)",
            "2 * (2 * f(1))",
            "ValueError: 1",
        ),
        ("if n == 0: return 0\n    f(n - 1)", "None", "Is a `return` missing?"),
        ("if n > 1: return n + f(n - 1)", "3 + (2 + None)", "Is a `return` missing?"),
    ],
)
def test_wrong_code_gets_its_steps_and_then_the_cause(body, line, words):
    steps = steps_of(body)
    assert line in [step.expression for step in steps] and words in steps.problem


@pytest.mark.parametrize(
    ("body", "shown"),
    [
        ("return lambda x: x + n", "= lambda x: x + 3"),
        ("def go(x): return x + n\n    return go", "    where go keeps n = 3"),
        ("def go(x): return x + k\n    k = n + 1\n    return go(2) + go(3)", "= 6 + go(3)"),
        ("go = lambda: n\n    n = n + 1\n    return square(go())", "= square(4)"),
        ("def go(): return rest\n    rest = n and f(n - 1) + 1\n    return go()", "= 3"),
        ("return reduce(lambda a, b: a - b, (1, 2), n)", "    where f1 = lambda a, b: a - b"),
        ("return reduce(add, map(square, (1, 2)))", "= add(square(1), square(2))   # reduce"),
        ("return tuple(filter(half, (n,)))", "= tuple([*([3] if half(3) else [])])   # filter"),
        ("return all(square(x) < 2 for x in range(n))", "# all stops at the first"),
        ("return {x: square(x) for x in (1, n)}", "= dict([(1, square(1)), (3, square(3))])"),
        ("return partial(add, n)(4)", "= add(3, 4)   # partial"),
        ("return compose(str, square)(n)", "= str(square(3))   # compose"),
        ("return pipe((n,), curried.map(square), sum)", "= sum([square(3)])"),
        ("return half(n).bind(half)", "= Failure('odd')   # after a Failure, bind skips"),
        ("return half(n).lash(lambda why: half(4))", "# lash gives the value inside"),
        ("return Some(n).map(square)", "= Some(square(3))   # map changes"),
        ("return Maybe.do(a + b for a in Some(n) for b in Nothing)", "after Nothing, do skips"),
        ("return Result.do(a + 1 for a in f(n - 1)) if n else half(0)", "= Success(3)"),
        ("return Cell(n, Cell(2)).total()", "= 3 + Cell(2).total()"),
        ("return Cell(n, f(n - 1)) if n else None", "= Cell(3, Cell(2, Cell(1)))"),
        ("return f(n - 1) if n else object()", "= object()"),
        ("return f'{n:>2}{{}}{f(n - 1)!r}' if n else ''", "= '{:>2}{{}}{!r}'.format(3, f(2))"),
        ("rest = n and f(n - 1)\n    return rest * rest + 1", "    where rest = f(2)"),
        ("match n and f(n - 1):\n        case 0: return 1\n        case m: return m", "rest of f"),
        ("found = [n]\n    found += f(n - 1) if n else []\n    return found", "= [3, 2, 1, 0]"),
        ("return (lambda g: lambda square: g(square))(square)", "lambda square: square_2(square)"),
    ],
)
def test_what_each_kind_of_code_looks_like(body, shown):
    steps = steps_of(body)
    assert steps.problem == "" and shown in str(steps)


def test_decorators_and_objects_that_are_compared_by_identity():
    more = "def more(g): return wraps(g)(lambda n: g(n) + 1)\n@more"
    assert steps_of("return n and f(n - 1)", more)[-1].expression == "4"
    assert "the cache has" in str(steps_of("return n > 0 and f(n - 1) + f(n - 2)", "@cache"))
    assert "decorator" in steps_of("return n", "@safe").problem
    same = "def same(a, b, n): return same(a, b, n - 1) if n else a is b"
    steps = steps_of("cell = Cell(n)\n    return same(cell, cell, 1)", same)
    assert "where cell1 = Cell(pins=3, rest=None)" in str(steps) and steps.result is True


def test_a_lecture_hides_each_later_line_and_the_steps_pickle():
    steps = steps_of("return reduce(lambda a, b: a + b, ('<b>', 'x'))")
    page = steps.one_by_one()._repr_html_()
    assert (page.count("<details"), "<b>" in page) == (len(steps) - 1, False)
    assert str(pickle.loads(pickle.dumps(steps))) == str(steps.one_by_one()) == str(steps)


def test_our_own_folds_and_an_expression():
    assert lines(total_of, split((10, 7, 2)))[-2:] == [
        "add_frame(19, Open(first=7, second=2))",
        "28",
    ]
    assert "after a Failure, bind skips" in str(trace_steps(check_balls, (7, 4, 2)))
    assert lines(lambda: pins((3,)) + 1)[:2] == ["pins((3,)) + 1", "3 + pins(()) + 1"]


RECURSIVE = [
    name for name, lesson in lesson_of().items() if "recursion" in lesson.exercises[name].how
]


@pytest.mark.parametrize("name", [name for name in RECURSIVE if name in COMPARED])
def test_each_recursive_solution_of_the_course_keeps_the_law(name):
    solution = answer(name, SOLUTION[name])
    names, inputs = vars(sys.modules["notebook"]), list(COMPARED[name].inputs())
    for typed in inputs[:: len(inputs) // 6]:
        cell = "arguments = [\n" + ",\n".join(map(repr, typed)) + "]"  # As a student types them.
        exec(compile(ast.Module(parsed(cell, "a cell"), []), "a cell", "exec"), names)
        arguments = names["arguments"]
        assert_the_law(trace_steps(solution, *arguments), solution(*arguments))
