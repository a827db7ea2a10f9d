"""The laws of `trace_steps`, over generated programs."""

import ast
import sys

from hypothesis import given
from hypothesis import strategies as st

from bowling.learn import trace_steps
from tests.helpers import defined

TOOLS = """from functools import partial, reduce
from returns.maybe import Nothing, Some
from returns.result import Failure, Result, Success
from toolz import compose, pipe
def double(x): return 2 * x
def minus(x, y): return x - y
def twice(g, x): return g(g(x))
def plus(k): return lambda x: x + k
def half(x): return Failure("odd") if x % 2 else Success(x // 2)
class Box:
    def __init__(self, inside): self.inside = inside
    def more(self, x): return self.inside + x
"""
# Each is a number. It has smaller ones at each A, and ones that may use the name x at each X.
SHAPES = [
    *("(A + A)", "(A - A)", "(-A)", "(6 // A)", "(A if A else A)", "(A and A)", "(A or A)"),
    *(
        "int(A < A < A)",
        "(A, A)[1]",
        "{1: A, 2: A}[2]",
        "len(f'{n}é{n and f(n - 1):>3}')",
        "max(*(A, A), A)",
    ),
    *("double(A)", "minus(y=A, x=A)", "twice(double, A)", "twice(lambda x: X, A)", "plus(A)(A)"),
    *("(lambda x: X)(A)", "(lambda x: lambda n: X)(A)(0)", "Box(A).more(A)"),
    *("reduce(minus, (A, A), A)", "reduce(lambda x, y: X + y, map(double, (A, A)))"),
    *("sum(map(lambda x: X, filter(lambda x: X, (A, 1))))", "sum(X for x in (A, 2) if X)"),
    *(
        "len([*filter(double, map(lambda x: X, (0, A)))])",
        "sum([X + z for x in (1, A) for z in (X,)])",
    ),
    *("int(any(X for x in (0, A)))", "int(all(map(lambda x: X, (1, A))))"),
    *("partial(minus, A)(A)", "pipe(A, double, lambda x: X)", "compose(double, plus(A))(A)"),
    *(
        "half(A).bind(lambda x: half(X)).map(double).value_or(A)",
        "Some(A).map(lambda x: X).unwrap()",
    ),
    "Result.do(X + y for x in half(A) for y in half(X)).value_or(0)",
]
STATEMENTS = [  # Each sets x.
    *("x = A", "x, y = A, A", "x = A\n    x += X", "y = A\n    x = A\n    x = X - y"),
    "x = 1\n    if A: return A\n    elif A: x = A",
    "def go(x): return X\n    x = go(A)",
    "match A:\n        case 0: x = A\n        case x if X: pass",
    "x = A\n    if X == 2: raise ValueError(x)",
]
LEAVES = ["0", "1", "3", "n", "(f(n - 1) if n else 1)", "(n > 1 and f(n - 2) or 2)"]


@st.composite
def filled(draw, shape, depth, has_x=False):
    def part(letter):
        knows_x = has_x or letter == "X"
        if depth == 0 or draw(st.booleans()):
            return draw(st.sampled_from(LEAVES + ["x", "x"] * knows_x))
        return draw(filled(draw(st.sampled_from(SHAPES)), depth - 1, knows_x))

    return "".join(part(letter) if letter in "AX" else letter for letter in shape)


@st.composite
def programs(draw):
    statement = draw(filled(draw(st.sampled_from(STATEMENTS)), 1))
    value = draw(filled(draw(st.sampled_from(SHAPES)), 1, has_x=True))
    return f"def f(n):\n    {statement}\n    return {value}\n"


def outcome(work):
    try:
        return work()
    except (ZeroDivisionError, ValueError) as error:
        return type(error)


def real_calls(names):
    calls = []

    def note(frame, event, _):
        code = frame.f_code
        if event == "call" and frame.f_globals is names:
            given = [frame.f_locals[name] for name in code.co_varnames[: code.co_argcount]]
            calls.append((code.co_name, given))

    sys.setprofile(note)
    try:
        return outcome(lambda: names["f"](2)), calls
    finally:
        sys.setprofile(None)


def marked_call(part, names):
    """The name and the arguments, if it is a call of one of the program's functions on numbers."""
    match part:
        case ast.Call(ast.Name("f" | "double" | "minus" | "half" | "plus" as name), given, []):
            return name, [eval(ast.unparse(one), dict(names)) for one in given]


@given(programs())
def test_the_laws(program):
    names = defined(TOOLS + program)
    wanted, calls = real_calls(names)
    steps, later_calls = trace_steps(names["f"], 2), iter(calls)
    if steps.problem.startswith("Cut short"):  # The program is right, but it has too many calls.
        return
    # A pure function with no loop is never refused, and the cause of an error is the real one.
    assert len(steps) >= 1
    assert wanted.__name__ in steps.problem if isinstance(wanted, type) else not steps.problem
    for line, start, end in steps:
        assert outcome(lambda line=line: eval(line, dict(steps.names))) == wanted
        if end:
            part = ast.parse(f"({line[start:end]})", mode="eval").body
            assert ast.dump(part) in map(ast.dump, ast.walk(ast.parse(line, mode="eval")))
            if call := marked_call(part, steps.names):
                assert call in later_calls
