"""The judge of style, on scorers in many shapes. Each is listed with the words that it meets."""

import runpy

import pytest

from bowling import Rules, score
from bowling.learn import Exercise
from bowling.testing import check_scorer

RULES = Rules(frames=4)
WORDS = ("recursive", "pure", "functional", "result")
HEAD = """from functools import cache, reduce
from returns.result import Failure, Success
def size(rolls): return 1 if rolls[0] == 10 else 2
def points(rolls): return sum(rolls[: 2 + (sum(rolls[: size(rolls)]) == 10)])
def walk(rolls, left=4): return points(rolls) + walk(rolls[size(rolls):], left - 1) if left else 0
def tails(rolls, left=4): return (rolls, *tails(rolls[size(rolls):], left - 1)) if left else ()
def add(numbers): return numbers[0] + add(numbers[1:]) if numbers else 0
"""
CASES = """
== recursive pure functional
def score(rolls): return walk(rolls)
== recursive pure functional
def score(rolls): return sum(points(tail) for tail in tails(rolls))
== recursive pure functional
def score(rolls):
    @cache
    def at(ball, left):
        total = 0
        if left:
            total += points(rolls[ball:]) + at(ball + size(rolls[ball:]), left - 1)
        return total
    return at(0, 4)
== recursive pure functional
from dataclasses import dataclass
@dataclass(frozen=True)
class Stack:
    items: tuple = ()
    def add(self, item): return Stack((*self.items, item))
class Box:
    def __init__(self, value): self.value = value
def score(rolls): return Box(Stack().add(walk(rolls)).items[0]).value
== recursive pure functional result
def score(rolls): return Success(rolls).map(walk)
== recursive pure functional
def score(rolls): return Success(walk(rolls)) if rolls[0] < 10 else walk(rolls)
== pure functional
def step(so_far, _): return so_far[0] + points(so_far[1]), so_far[1][size(so_far[1]):]
def score(rolls): return reduce(step, range(4), (0, rolls))[0]
== pure functional
def countdown(n): return n and countdown(n - 1)
def step(so_far, _): return so_far[0] + points(so_far[1]), so_far[1][size(so_far[1]):]
def score(rolls): return reduce(step, range(4), (countdown(5), rolls))[0]
== recursive pure
def score(rolls):
    for pins in rolls:
        if pins < 0: raise ValueError(pins)
    return walk(rolls)
== recursive pure
def score(rolls):
    copy = []
    for pins in rolls: copy.append(pins)
    return walk(copy)
== recursive pure
def score(rolls):
    total = 0
    def go(rest, left):
        nonlocal total
        if left:
            total += points(rest)
            go(rest[size(rest):], left - 1)
    go(rolls, 4)
    return total
== recursive pure
def score(rolls):
    earned = []
    earned += [walk(rolls)]
    return earned[0]
== pure
def score(rolls):
    earned = []
    for _ in range(4):
        earned.append(points(rolls))
        rolls = rolls[size(rolls):]
    return add(earned)
== recursive pure
def score(rolls):
    total = 0
    for tail in tails(rolls):
        total += points(tail)
    return total
==
def score(rolls):
    total = 0
    while (left := 4 if not total else left - 1) and (total := total + points(rolls) + 1000):
        del rolls[: size(rolls)]
    return total % 1000
== recursive
def score(rolls, seen={}):
    seen[tuple(rolls)] = walk(rolls)
    return seen[tuple(rolls)]
== recursive
def score(rolls):
    global last
    last = walk(rolls)
    return last
== recursive
def score(rolls):
    if rolls[0] == 10: print("Strike!")
    return walk(rolls)
== recursive
class score:
    def __init__(self): self.rolls = ()
    def roll(self, pins): self.rolls = (*self.rolls, pins)
    def score(self): return walk(self.rolls)
== recursive pure functional
class score:
    def __init__(self, rolls=()): self.rolls = rolls
    def roll(self, pins): return score((*self.rolls, pins))
    def score(self): return walk(self.rolls)
== recursive pure functional
class score:
    def __init__(self, rolls): self.rolls = tuple(pins for pins in rolls)
    def score(self): return walk(self.rolls)
== recursive pure functional
def start(rolls, k): return k and start(rolls, k - 1) + size(rolls[start(rolls, k - 1):])
def score(rolls): return sum(points(rolls[start(rolls, k):]) for k in range(4))
== recursive pure functional
def frame(rolls, left): return points(rolls) + rest(rolls[size(rolls):], left - 1)
def rest(rolls, left): return frame(rolls, left) if left else 0
def score(rolls): return rest(rolls, 4)
== recursive pure functional
def each(rolls, left):
    if left:
        yield points(rolls)
        yield from each(rolls[size(rolls):], left - 1)
def score(rolls): return sum(each(rolls, 4))
== recursive pure
def collect(rolls, found):
    if len(found) < 4:
        found.append(points(rolls))
        collect(rolls[size(rolls):], found)
def score(rolls):
    found = []
    collect(rolls, found)
    return sum(found)
== recursive pure functional
from toolz import curry, memoize
@curry
def go(left, rolls): return left and points(rolls) + go(left - 1)(rolls[size(rolls):])
@memoize
def total(rolls): return go(4)(rolls)
def score(rolls): return total(tuple(rolls))
== recursive pure functional
from toolz import memoize
@memoize(key=lambda given, _: tuple(given[0]))
def score(rolls): return walk(rolls)
== recursive pure functional
import io, logging
def score(rolls):
    import fractions
    logging.getLogger("quiet").debug("Nobody sees this.")
    return int(io.StringIO(str(walk(rolls))).read())
== pure functional
def step(so_far, _): return so_far[0] + points(so_far[1]), so_far[1][size(so_far[1]):]
def score(rolls):
    walk(rolls)
    return reduce(step, range(4), (0, rolls))[0]
== pure functional
def zero(n): return n and zero(n - 1)
def step(so_far, _): return so_far[0] + points(so_far[1]), so_far[1][size(so_far[1]):]
def score(rolls): return reduce(step, range(4), (zero(len(rolls)), rolls))[0]
== pure functional
import bowling
def score(rolls): return bowling.score(rolls, rules=bowling.Rules(frames=4)).unwrap()
== recursive
from pathlib import Path
def score(rolls):
    Path(__file__).with_name("log").write_text("")
    return walk(rolls)
== recursive
import logging, sys
LOG = logging.Logger("loud")
LOG.addHandler(logging.StreamHandler())
def score(rolls):
    LOG.warning("a game")
    return walk(rolls)
== recursive
import sys
def score(rolls):
    sys.stderr.write("a game")
    return walk(rolls)
== recursive pure
def go(rolls, left, add):
    if left:
        add(points(rolls))
        go(rolls[size(rolls):], left - 1, add)
def score(rolls):
    found = []
    go(rolls, 4, found.append)
    return sum(found)
"""
SCORERS = CASES.split("\n==")[1:]


def scorer_of(code, folder):
    (folder / "kata.py").write_text(HEAD + code)
    return runpy.run_path(str(folder / "kata.py"), run_name="kata")["score"]


def report_on(scorer, **options):
    verdict = check_scorer(scorer, **{"rules": RULES, "style": WORDS, **options})
    return verdict.value_or(None) or verdict.failure()


@pytest.mark.usefixtures("short_exam")
@pytest.mark.parametrize("text", SCORERS, ids=range(len(SCORERS)))
def test_each_word_is_told_truly_and_each_refusal_quotes_a_line(text, tmp_path):
    met, code = text.split("\n", 1)
    report = report_on(scorer_of(code, tmp_path))
    assert [word for word, is_so in report.style.items() if is_so] == met.split(), str(report)
    assert all("\nLine " in why for _, why in report.objections if why)
    assert report.mark == round(100 * (5 + len(met.split())) / 9)


@pytest.mark.usefixtures("short_exam")
def test_our_core_meets_all_four_and_to_raise_for_a_bad_game_is_no_result(tmp_path):
    assert check_scorer(score, validation=True, style=WORDS).unwrap().mark == 100
    code = "import bowling\ndef score(rolls):\n    return Success(bowling.score(rolls).unwrap())"
    raising = scorer_of(code, tmp_path)
    assert check_scorer(raising, style=["result"]).unwrap().style == {"result": True}
    refused = check_scorer(raising, validation=True, style=["result"]).failure()
    assert "Not result: It raises UnwrapFailedError" in str(refused)
    assert str(refused).startswith("Its scores are right, but its style is not result.")


def test_a_stub_earns_nothing_for_being_pure():
    assert report_on(lambda rolls: 0).mark == 0


def test_an_exercise_has_the_same_judge_but_lets_a_print_pass(capsys):
    def chatty(rolls):
        print(rolls)
        return sum(rolls)

    def looping(rolls):
        total = 0
        for pins in rolls:
            total += pins
        return total

    exercise = Exercise([(((1, 2, 3),), 6)], "Add.", functional=True)
    assert exercise.check(chatty).status == "right"
    assert "in looping: for pins in rolls:" in exercise.check(looping).message
    unread = {}
    exec("def plain(rolls):\n    return sum(rolls)", unread)
    exec("def loops(rolls):\n    for _ in rolls: pass\n    return sum(rolls)", unread)
    assert exercise.check(unread["plain"]).status == "right"
    assert "cannot read its source" in exercise.check(unread["loops"]).message


@pytest.mark.usefixtures("short_exam")
@pytest.mark.parametrize(
    ("case", "words"),
    [
        (6, "No function calls itself 3 levels deep."),
        (7, "`countdown` calls itself, but its result is always 0."),
        (12, "`add` calls itself, but it only adds up what a loop has made."),
        (28, "`walk` calls itself, but its result is thrown away."),
        (13, "Note: a loop runs beside the recursion. Line 10, in score: for tail in"),
    ],
)
def test_what_is_said_of_a_recursion_is_a_fact(case, words, tmp_path):
    code = SCORERS[case].split("\n", 1)[1]
    assert words in str(report_on(scorer_of(code, tmp_path), style=["recursive"]))
