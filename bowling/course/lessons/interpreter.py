"""13. An interpreter. Where something must fail, its reason may be anything."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from bowling.course.comparing import ComparedExercise, each

TEXTS = [
    *("", "7", "pins", "30", "  bonus ", "+", "-", "()", "(+ 1 2)", "(+ pins bonus)"),
    *("(* 2 (+ pins 10))", "(+(* 2 first)(- 10 pins))", "(if (= balls 1)\n    30\n    pins)"),
    *("(", ")", "(+ 1 2", "(+ 1 2))", "1 2", "(1) (2)", "((1) ((2) 3))", "(+ 1 (* 2 3)"),
]
ARITHMETIC: list[Any] = [
    *(0, 7, "pins", "bonus", "pinz"),
    *product("+-*/=<", (0, 7, "pins"), (0, 2, 7)),
    *(("+", "pinz", 1), ("+", 1, "pinz"), ("%", 7, 2), (), ("+",), ("+", 1), ("+", 1, 2, 3)),
    (7, 1, 2),
    ("*", 2, ("+", "pins", "bonus")),
    ("-", ("*", ("+", 1, 2), "pins"), ("/", 9, ("-", 3, 1))),
    ("+", 1, ("*", 2, ("/", 1, ("-", "pins", "pins")))),
]
FORMS: list[Any] = [
    *(("if", test, 1, 2) for test in (0, 1, 7, "pinz", ("<", "pins", 10), ("=", "pins", 10))),
    *(("if", 1, 5, "pinz"), ("if", 0, "pinz", 5), ("if", 0, 5, "pinz"), ("if", 1, 2)),
    ("if", ("=", "bonus", 0), 0, ("/", "pins", "bonus")),
    ("+", 1, ("if", 1, ("if", 0, 10, 20), 30)),
    *(("let", "x", 2, "x"), ("let", "x", "pinz", 1), ("let", "x", "x", 1), ("let", 1, 2, 3)),
    ("let", "pins", ("+", "pins", 1), ("*", "pins", 2)),
    ("+", ("let", "pins", 1, "pins"), "pins"),
    ("+", ("let", "x", 1, "x"), "x"),
    ("let", "x", 1, ("let", "y", ("+", "x", 1), ("let", "x", 10, ("*", "x", "y")))),
]
ENVIRONMENT = {"pins": 9, "bonus": 0}
HOUSE_RULES = [
    *("pins", "(+ pins bonus)", "(+ pins (* 2 bonus))", "first", "balls"),
    "(if (= balls 1) 30 (if (= pins 10) (+ 10 first) pins))",
    *("(+ pins", "pinz", "(- first 1)", "(/ 10 first)"),
]
GAME = (10, 7, 3, 9, 0, 10, 0, 8, 8, 2, 0, 6, 10, 10, 10, 8, 1)


def words_of(text: str) -> tuple[str, ...]:
    return tuple(text.replace("(", " ( ").replace(")", " ) ").split())


def names_and_environments() -> Iterator[tuple[str, dict[str, int]]]:
    return product(("pins", "bonus", "pinz"), ({}, ENVIRONMENT))


tokens = ComparedExercise(
    each(lambda: TEXTS), "Put spaces round each bracket, and then split. Return a tuple."
)
read_tree = ComparedExercise(
    each(lambda: map(words_of, TEXTS)),
    "After a (, read trees until the next word is a ). The words may run out at any place.",
    any_reason=True,
)
program = ComparedExercise(
    each(lambda: TEXTS),
    "Return the tree alone. If words are left over, that is a Failure.",
    any_reason=True,
)
look_up = ComparedExercise(
    names_and_environments, "Ask whether the name is there. 0 is a value too.", any_reason=True
)
calculate = ComparedExercise(
    lambda: ((tree, ENVIRONMENT) for tree in ARITHMETIC),
    "Each side is a tree, and gives a Result. Any other shape, and a division by 0, is a Failure.",
    any_reason=True,
)
evaluate = ComparedExercise(
    lambda: ((tree, ENVIRONMENT) for tree in ARITHMETIC + FORMS),
    "Evaluate only the branch that is chosen. A `let` makes a new environment for its body alone.",
    any_reason=True,
)
house_rules = ComparedExercise(
    lambda: product(HOUSE_RULES, [GAME]),
    "Build the Rules, and then ask for their `problem`. A frame's `bonus` is a tuple of balls.",
    written="{name}({0}).map(lambda rules: score({1}, rules=rules).value_or(None))",
    any_reason=True,
)
