"""Scorers and tests that are written with tuples, recursion and values that never change."""

import json
import pickle
import runpy
import sys
import traceback

import pytest
from returns.pipeline import is_successful
from returns.result import Failure

from bowling import TEN_PIN
from bowling.marking.exam import UNDER_GRADING, exam_for
from bowling.testing import LAWS, assert_scorer, check_scorer, grade_tests
from bowling.testing.answers import answer
from bowling.testing.calls import call_of
from bowling.testing.mistakes import SCORING
from bowling.testing.sequences import cannot_tell_them_apart
from bowling.watching.limits import Timer
from tests.helpers import bowling

RIGHT = """
def score(rolls, frames=10):
    if frames == 0:
        return 0
    # more
    if rolls[0] == 10:
        return 10 + rolls[1] + rolls[2] + score(rolls[1:], frames - 1)
    bonus = rolls[2] if rolls[0] + rolls[1] == 10 else 0
    return rolls[0] + rolls[1] + bonus + score(rolls[2:], frames - 1)
"""
ADDING = RIGHT.replace("score(", "add(")
CACHED = "from functools import cache\n@cache"
STEPS = """
from dataclasses import dataclass
from returns.result import Failure, Success
@dataclass(frozen=True)
class Game:
    newest_first: tuple = ()
def new_game():
    return Game()
def roll(game, pins):
    return Game((pins, *game.newest_first))
def score(game):
    return add(game.newest_first[::-1])
"""


def with_line(line):
    return RIGHT.replace("# more", line)


def annotated(hint):
    """It works only for tuples, whatever it says."""
    code = RIGHT.replace("rolls[0] == 10", "rolls[:1] == (10,)")
    return code.replace("(rolls, ", f"(rolls: {hint}, ")


@pytest.fixture
def scorer(tmp_path):
    def of(code):
        (tmp_path / "kata.py").write_text(code)
        exec(compile(code, str(tmp_path / "kata.py"), "exec"), names := {"__name__": "kata"})
        return names["score"]

    return of


@pytest.mark.parametrize(
    ("code", "is_right", "kind"),
    [
        (with_line("if (10, 10) == rolls[:2]: return 0"), False, "tuple"),
        (with_line("if rolls[:2] in [(5, 5), (6, 4)]: return None + 1"), False, "tuple"),
        (with_line("if rolls[:2] == [10, 10]: return 0"), False, "list"),
        (RIGHT.replace("rolls[0] == 10", "not rolls[:1] != (10,)"), True, "tuple"),
        (with_line("rolls = rolls + (0, 0)"), True, "tuple"),
        (with_line("rolls = [0] + rolls; rolls.pop(0)"), True, "list"),
        (with_line("assert isinstance(rolls, tuple)"), True, "tuple"),
        (CACHED + RIGHT, True, "tuple"),
        (annotated("list[int]"), False, "list"),
        (annotated("'List[int]'"), False, "list"),
        ("Rolls = list[int]" + annotated("'Rolls'"), False, "list"),
        (annotated("tuple[int, ...]"), True, "tuple"),
        (annotated("list[int] | tuple[int, ...]"), True, "tuple"),
        (annotated("'Unknown'"), True, "tuple"),
        (annotated("tuple").replace("(10,)", "[10]"), False, "tuple"),
        (CACHED + "\ndef score(rolls): return 1", False, "tuple"),
    ],
)
def test_a_scorer_is_judged_by_the_sequence_that_it_was_written_for(
    scorer, short_exam, no_sentence, code, is_right, kind
):
    verdict = check_scorer(scorer(code))
    report = verdict.value_or(None) or verdict.failure()
    assert (bool(verdict), f"judged on a {kind}" in report.note) == (is_right, True)
    assert is_right or {"tuple": "score((", "list": "score(["}[kind] in report.test


def test_an_index_error_is_the_same_for_both(scorer, short_exam, no_sentence):
    assert check_scorer(scorer(with_line("rolls[2]"))).failure().note is None


@pytest.mark.parametrize(
    ("code", "is_sure"),
    [
        (RIGHT, True),
        (ADDING + "PINS = 10\ndef score(rolls): return add(rolls, min(PINS, len(rolls)))", True),
        (with_line("for n in range(2): frames += sum(one for one in rolls[:0])"), True),
        (with_line("if rolls[:2] == (7, 2): return 0"), False),
        (with_line("if rolls[:2] == (frames, 2): return 0"), False),
        (with_line("if rolls[:2] == list(rolls[:2]): pass"), False),
        (with_line("if rolls[:2] == tuple(rolls[:2]): pass"), False),
        (with_line("if rolls[:] is rolls: return 0"), False),
        (with_line("first, *rest = rolls"), False),
        (with_line("rolls[0] = rolls[0]"), False),
        (with_line("del rolls[:0]"), False),
        (with_line("rolls.pop") + "def pop(): return 0", False),
        (with_line("if rolls == END: return 0") + "END = ()", False),
        (with_line("if is_end(rolls): return 0") + "def is_end(rolls): return rolls == []", False),
        (with_line("if both(1, 2) == rolls: return 0") + "def both(*balls): return balls", False),
        (with_line("if rolls == end: return 0").replace("=10)", "=10, end=())"), False),
        (with_line("sum(rolls)") + "sum = hash", False),
        (CACHED + RIGHT, False),
    ],
)
def test_the_run_on_tuples_is_left_out_only_for_code_that_cannot_see_one(scorer, code, is_sure):
    assert cannot_tell_them_apart(call_of(scorer(code), Timer(1))) is is_sure


def test_a_difference_in_a_rare_game_is_found(scorer, no_sentence):
    rare = "if frames == 5 and rolls[0] == 7 and sum(rolls) == 9 and rolls[:2] == (7, 2): return 0"
    assert check_scorer(scorer(with_line(rare))).failure().rolls[10:12] == (7, 2)


def test_the_laws_give_a_tuple_too_and_leave_the_frames_of_hypothesis_out(scorer):
    LAWS[4].check(scorer(CACHED + RIGHT))
    with pytest.raises(AssertionError, match=r"line 5 of kata\.py") as failure:
        LAWS[4].check(scorer(with_line("if rolls[:1] == (10,): return 1 // 0")))
    assert "core.py" not in "".join(traceback.format_exception(failure.value))


def test_a_failed_verdict_is_false_and_still_a_failure(short_exam, no_sentence):
    verdict = check_scorer(sum)
    assert not verdict and not pickle.loads(pickle.dumps(verdict)) and not is_successful(verdict)
    assert Failure(verdict.failure()) == verdict and repr(verdict).startswith("<Failure: ")


def test_a_scorer_that_only_prints_is_asked_about_its_return(scorer, short_exam):
    with pytest.raises(AssertionError, match="`return` missing"):
        assert_scorer(scorer(ADDING + "def score(rolls): print(add(rolls))"))


@pytest.mark.parametrize("thing", [300, None, "score", pytest, dict, lambda: 0, lambda a, b: 0])
def test_what_is_no_scorer_gets_no_mark(thing):
    with pytest.raises(TypeError, match="not a scorer"):
        check_scorer(thing)


@pytest.mark.parametrize(
    ("code", "is_right"),
    [
        (STEPS, True),
        (
            STEPS.replace(
                "Game((pins, *game.newest_first))", "Success(Game((pins, *game.newest_first)))"
            ),
            True,
        ),
        (
            "new_game = list\ndef roll(game, pins): game.append(pins)\ndef score(g): return add(g)",
            True,
        ),
        (
            "new_game = tuple\ndef roll(g, p): return (*g, min(p, 9))\ndef score(g): return add(g)",
            False,
        ),
        (  # It raises TypeError until the game is finished.
            "def new_game(): return ('Ann',)\ndef roll(g, p): return (*g, p)\n"
            "def score(g): return add(g[1:] if len(g) > 11 else None)",
            True,
        ),
        ("def new_game(): input()\ndef roll(a, b): pass\ndef score(g): return add(g)", True),
    ],
)
def test_new_game_roll_and_score(scorer, short_exam, no_sentence, code, is_right):
    assert bool(check_scorer(scorer(ADDING + code))) == is_right


def graded(folder, kata, body, *options):
    (folder / "kata.py").write_text(ADDING + kata)
    (folder / "test_kata.py").write_text(f"from kata import *\n{body}")
    return json.loads(bowling("grade", "--format=json", *options, "test_kata.py", cwd=folder)[1])


def test_tests_that_copy_a_game_get_the_true_mark_or_none(tmp_path):
    card = (
        "class Card:\n    def __init__(self, balls=()): self.balls = list(balls)\n"
        "    def roll(self, pins): self.balls.append(pins)\n"
        "    def score(self): return add(list(self.balls))\n"
        "def new_game(): return Card()\n"
        "def with_ball(card, pins):\n    new = Card(card.balls); new.roll(pins); return new\n"
    )
    hidden = card.replace("list(balls)", "deque(balls)") + "from collections import deque"
    test = (
        "def test():\n    game = new_game()\n    for pins in [10, 7, 3, 4] + [0] * 15: {}\n"
        "    assert {} == 38"
    )
    plain = graded(tmp_path, card, test.format("game.roll(pins)", "game.score()"))
    copying = test.format("game = with_ball(game, pins)", "game.score()")
    by_steps = graded(tmp_path, STEPS, test.format("game = roll(game, pins)", "score(game)"))
    assert graded(tmp_path, card, copying)["caught"] == plain["caught"] == by_steps["caught"] != []
    lost = graded(tmp_path, hidden, copying)
    assert (lost["mark"], "cannot follow" in lost["message"]) == (None, True)


def test_the_table_has_a_column_for_each_function_of_tests(tmp_path):
    tests = (
        "import pytest\n@pytest.mark.parametrize('pins', [0, 1])\n"
        "def test_same(pins): assert score([pins] * 20) == 20 * pins\n"
        "def test_spare(): assert score([5, 5, 3] + [1] * 17) == 33\n"
    )
    record = graded(tmp_path, "def score(rolls): return add(rolls)", tests, "--by-test")
    assert list(record["by_test"]) == ["test_same", "test_spare"]
    assert "no spare bonus" in set(record["by_test"]["test_spare"]) - {
        *record["by_test"]["test_same"]
    }
    assert {*record["caught"]} == {name for one in record["by_test"].values() for name in one}
    assert "only test 2" in record["report"]


def test_tests_that_cannot_work_are_told_why(tmp_path):
    tests = """
import pytest, unittest
from hypothesis import given, strategies as st
def test_returns(): return score([1] * 20) == 20
def test_slip(): assert score([1] * 20) == 21
def test_sound(): assert score([5, 5, 3] + [1] * 17) == 33
@given(st.just(0))
def test_property(pins): return score([pins] * 20) == 0
class Old(unittest.TestCase):
    def test_method(self): return score([0] * 20) == 0
    @unittest.skip("later")
    def test_later(self): pass
"""
    kata = "def score(rolls): return add(rolls)"
    table = graded(tmp_path, kata, tests, "--by-test")["report"].partition("Catches")[2]
    exec(tests, names := {})
    in_python = str(
        grade_tests([names[one] for one in names if one[:4] in ("test", "Old")]).by_test
    )
    for lines in (table.splitlines(), in_python.splitlines()):
        assert len([line for line in lines if "use `assert`" in line]) == 3
        assert any("fails a right scorer" in line and "test_slip" in line for line in lines)
        assert any("is skipped" in line and "test_later" in line for line in lines)
    for skips in ("pytestmark = pytest.mark.skip", "pytest.importorskip('nowhere')"):
        assert graded(tmp_path, kata, f"{tests}\n{skips}")["message"] == "Every test is skipped."


def test_of_two_tests_that_cover_each_other_one_is_needed_and_an_old_grade_has_no_table():
    def test(score):
        assert score([1] * 20) == 20

    grade = grade_tests(test, test, validation=False)
    assert ["adds nothing" in line for line in str(grade.by_test).splitlines()[1:3]] == [
        False,
        True,
    ]
    del vars(grade)["catches"]  # As in a pickle from before there was a table.
    assert "does not record" in str(grade.by_test) and "<table" not in grade.by_test._repr_html_()


def test_the_table_keeps_text_as_text_and_pickles():
    def test(score):
        assert score([1] * 20) == 20

    test.__name__ = "<b>"
    grade = grade_tests(test, validation=False)
    assert grade.by_test == {"<b>": grade.caught} and "<b>" not in grade.by_test._repr_html_()
    assert str(pickle.loads(pickle.dumps(grade.by_test))) == str(grade.by_test)


def test_the_short_exam_of_a_grading_shows_every_mistake(monkeypatch):
    monkeypatch.setenv(UNDER_GRADING, "1")
    scores = exam_for(TEN_PIN).scores
    assert len(scores) < 2000
    for mistake in SCORING:
        assert any(answer(mistake.scorer, list(rolls)) != total for rolls, total in scores.items())


@pytest.mark.parametrize("leaving", ["sys.exit(1)", "os._exit(1)"])  # The second loses its output.
def test_a_program_that_crashes_on_some_games_fails_on_the_smallest(tmp_path, leaving):
    (tmp_path / "kata.py").write_text(
        "import os, sys\nfor line in sys.stdin:\n    rolls = list(map(int, line.split()))\n"
        "    if rolls[1:] == [2, 2]:\n"
        f"        print('out of bounds\\n  at main\\nsee the manual', file=sys.stderr); {leaving}\n"
        "    print(sum(rolls))\n"
    )
    command = ["--command", f'"{sys.executable}" -S {{}}', "--rules", "pins=2,frames=1"]
    record = json.loads(bowling("check", "--format=json", *command, "kata.py", cwd=tmp_path)[1])
    assert (record["status"], record["rolls"], record["mark"] > 0) == ("fail", [0, 2, 2], True)
    assert "out of bounds / see the manual" in record["report"]


def test_another_language_is_pointed_to_its_flag(tmp_path):
    (tmp_path / "kata.js").write_text("const score = rolls => 0")
    assert "--command" in bowling("check", "kata.js", cwd=tmp_path)[1]


def test_the_plain_kata_is_ten_pin_and_its_tests_pass_a_right_answer(tmp_path):
    assert bowling("homework", tmp_path, "--ten-pin")[0] == 0
    assert repr(runpy.run_path(str(tmp_path / "rules.py"))["RULES"]) == "Rules()"
    assert "not** ten-pin" not in (tmp_path / "README.md").read_text()
    (tmp_path / "kata.py").write_text(RIGHT)
    record = json.loads(bowling("grade", "--format=json", "test_kata.py", cwd=tmp_path)[1])
    assert (record["broken"], "no spare bonus" in record["caught"]) == ([], True)
