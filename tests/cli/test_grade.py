"""`bowling grade` on suites of several styles, all in one run."""

import json

from tests.helpers import bowling
from tests.marking.other_shapes import AS_A_CLASS, FROM_MARKS, WITH_OTHER_NAMES, submission

FUNCTION = "def score(rolls):\n    return _total(rolls)\n"
IN_UNITTEST = """
import unittest
from bowling import Spiel

class Tests(unittest.TestCase):
    def setUp(self):
        self.spiel = Spiel()
    def test_a_spare_in_a_short_game(self):
        for pins in (5, 5, 3):
            self.spiel.wurf(pins)
        self.assertEqual(self.spiel.rolls, [5, 5, 3])
        self.assertEqual(self.spiel.punkte(), 16)
"""
IN_PYTEST = """
import pytest
from kata import points_for

@pytest.fixture
def spares():
    return "5/" * 10

class TestLines:
    @pytest.mark.parametrize(("fill", "total"), [("5", 150), ("X", 155), ("1", 999)])
    def test_spares(self, spares, fill, total):
        assert points_for(spares + fill) == total
"""
WITH_HYPOTHESIS = """
from hypothesis import given, settings
import bowling
from bowling.testing import games
from kata import score

@settings(max_examples=25)
@given(games())
def test_agrees(rolls):
    assert score(rolls) == bowling.score(rolls).unwrap()
"""
OF_A_REFUSAL = """
import pytest
from kata import Game, TooMany

def test_too_many():
    game = Game()
    game.roll(5)
    with pytest.raises(TooMany):
        game.roll(6)

def test_too_soon():
    with pytest.raises(ValueError):
        Game().score()
"""
STRICT = "class TooMany(Exception): pass\n" + AS_A_CLASS.replace(
    "        self.rolls.append",
    "        if self.rolls == [5] and pins > 5: raise TooMany\n        self.rolls.append",
)
WITH_AN_ORACLE = """
from kata import score
def by_hand(rolls): return _total(rolls)
def test_ones(): assert score([1] * 20) == by_hand([1] * 20)
"""
ONES = "def test_ones(): assert score([1] * 20) == 20\n"
CLASS = {
    "unittest": {"bowling.py": submission(WITH_OTHER_NAMES), "test_it.py": IN_UNITTEST},
    "own bug": {
        "bowling.py": submission(WITH_OTHER_NAMES, "no spare bonus"),
        "test_it.py": IN_UNITTEST,
    },
    "no scorer": {
        "test_it.py": IN_UNITTEST.replace("self.assertEqual(self.spiel.rolls, [5, 5, 3])", "")
    },
    "pytest": {"kata.py": submission(FROM_MARKS), "tests/test_it.py": IN_PYTEST},
    "hypothesis": {"kata.py": submission(FUNCTION), "test_it.py": WITH_HYPOTHESIS},
    "constants": {
        "kata.py": submission(FUNCTION) + f"UNUSED = {list(range(200))}",
        "test_it.py": WITH_HYPOTHESIS,
    },
    "own oracle": {"kata.py": submission(FUNCTION), "test_it.py": submission(WITH_AN_ORACLE)},
    "one file": {"kata.py": submission(FUNCTION) + ONES},
    "refusal": {"kata.py": submission(STRICT), "test_it.py": OF_A_REFUSAL},
    "no tests": {"kata.py": submission(FUNCTION)},
    "no score": {"kata.py": submission(FUNCTION), "test_it.py": "import kata\ndef test_it(): pass"},
    "typo": {"test_it.py": "def test_it(:"},
}


def graded(folder, students, *options):
    for student in students:
        for name, text in CLASS[student].items():
            (folder / student / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / student / name).write_text(text)
    out = bowling("grade", "--format", "json", *options, *students, cwd=folder)[1]
    return [json.loads(line) for line in out.splitlines()]


def test_a_short_game_catches_only_what_is_wrong_with_it_whatever_the_students_own_scorer(tmp_path):
    right, own_bug, no_scorer = graded(tmp_path, ["unittest", "own bug", "no scorer"])
    assert right["caught"] == own_bug["caught"] == no_scorer["caught"]
    assert right["caught"] == [
        "only adds up the pins",
        "no spare bonus",
        "a spare counts its own first ball",
        "an attribute hides a method",
    ]
    assert (right["status"], right["mark"], right["broken"]) == ("fail", 15, [])


def test_fixtures_parameters_marks_and_tests_beside_the_scorer(tmp_path):
    in_pytest, one_file, own_oracle = graded(tmp_path, ["pytest", "one file", "own oracle"])
    assert own_oracle["caught"] == one_file["caught"]
    assert "fill balls dropped" in in_pytest["caught"]
    assert "no strike bonus" in in_pytest["missed"]
    assert ["999" in test for test in in_pytest["broken"]] == [True]
    assert "nine frames" in one_file["caught"]


def test_a_property_gets_the_same_mark_whatever_constants_lie_about(tmp_path):
    plain, with_constants = graded(tmp_path, ["hypothesis", "constants"])
    assert plain["caught"] == with_constants["caught"]
    assert plain["mark"] >= 70


def test_tests_of_validation_with_the_students_own_exception(tmp_path):
    (record,) = graded(tmp_path, ["refusal"], "--validation")
    assert record["broken"] == []
    assert record["caught"] == ["accepts 5 then 6", "scores an unfinished game", "checks nothing"]


def test_what_cannot_be_judged_is_an_error_and_has_no_mark(tmp_path):
    records = graded(tmp_path, ["no tests", "no score", "typo"])
    for record, words in zip(records, ["No tests", "No test asked", "SyntaxError"], strict=True):
        assert (record["status"], record["mark"]) == ("error", None)
        assert words in record["message"]


SPARE = "assert score([5, 5, 3] + [0] * 17) == 16"
A_TEST = f"from kata import score\ndef test_it():\n    {SPARE}\n"
RIGHT = submission(FUNCTION)
ALIKE = {  # Each must catch just what A_TEST catches.
    "a list": {"test_it.py": A_TEST},
    "an iterator": {
        "cases.py": "CASES = zip([[5, 5, 3] + [0] * 17], [16])",
        "test_it.py": "import cases, kata, pytest\n"
        "@pytest.mark.parametrize('rolls, total', cases.CASES)\n"
        "def test_it(rolls, total):\n    assert kata.score(rolls) == total\n    rolls.clear()",
    },
    "a bare main": {"test_it.py": A_TEST + "import unittest\nunittest.main()"},
    "a demo that raises": {"kata.py": RIGHT + "score([10])", "test_it.py": A_TEST},
    "week [1]": {"tests [old]/test_[a].py": A_TEST},
    "a health check": {
        "test_it.py": f"""
import time, unittest
from hypothesis import given, settings, strategies as st
from kata import score
class Tests(unittest.TestCase):
    @settings(suppress_health_check=[], deadline=1, max_examples=2)
    @given(st.booleans())
    def test_it(self, _):
        time.sleep(0.003)
        {SPARE}
"""
    },
    "padded frames": {
        "kata.py": submission(
            "def score(frames):\n    early = [f[:1] if f[0] == 10 else f for f in frames[:9]]\n"
            "    return _total(sum(early, []) + frames[9])"
        ),
        "test_it.py": "from kata import score\ndef test_it():\n"
        "    assert score([[10, 0], [3, 4]] + [[0, 0]] * 8) == 24",
    },
    "own habits": {
        "kata.py": submission(
            "def score(rolls):\n    return _total(rolls) if rolls else 'no game'"
        ),
        "test_it.py": A_TEST + "    assert score([]) == 'no game'",
    },
}
ALIKE["plain frames"] = {
    name: text.replace("[10, 0]", "[10]") for name, text in ALIKE["padded frames"].items()
}
CLASS |= {name: {"kata.py": RIGHT, **files} for name, files in ALIKE.items()}
CLASS["conftest"] = {"kata.py": RIGHT, "test_it.py": A_TEST, "conftest.py": "\nimport missing"}
CLASS["machine"] = {
    "kata.py": submission(AS_A_CLASS),
    "test_it.py": "from hypothesis import settings\nfrom bowling.testing import state_machine\n"
    "from kata import Game\nTestGame = state_machine(Game).TestCase\n"
    "TestGame.settings = settings(max_examples=6, stateful_step_count=8)",
}


def test_the_same_test_catches_the_same_however_it_is_written(tmp_path):
    records = dict(zip(ALIKE, graded(tmp_path, ALIKE), strict=True))
    padded, plain = records.pop("padded frames"), records.pop("plain frames")
    assert "no strike bonus" in padded["caught"] == plain["caught"]
    assert "no spare bonus" in records["a list"]["caught"]
    for record in records.values():
        assert (record["caught"], record["broken"]) == (records["a list"]["caught"], []), record


def test_a_failing_conftest_is_shown_and_a_state_machine_is_a_test(tmp_path):
    conftest, machine = graded(tmp_path, ["conftest", "machine"])
    assert "No module named 'missing', at line 2 of conftest.py" in conftest["message"]
    assert machine["mark"] > 30
