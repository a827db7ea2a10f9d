"""A property gets the same grade whether its examples are replayed, or drawn in every round."""

import json
import random
from unittest import TestCase
from unittest.mock import patch

import pytest
from hypothesis import assume, example, given, note, settings, target
from hypothesis import strategies as st

from bowling.marking import running_tests
from bowling.testing import games, grade_tests
from tests.helpers import bowling

score = None  # The grader puts its scorers here.
few = settings(max_examples=5)


@few
@given(games())
@example((10,) * 12)
def plain(rolls):
    note(rolls)
    assert sum(rolls) <= score(rolls) <= 300


@few
@given(games())
def assuming(rolls):
    assume(score(rolls) % 2)
    assert score(rolls) >= sum(rolls)


@few
@given(games().filter(lambda rolls: score(rolls) % 2))
def filtering(rolls):
    assert score(rolls) % 2


@few
@given(games().map(list))
def changing(rolls):
    total = score(rolls)
    assert total >= sum(rolls.pop() for _ in range(len(rolls)))


@few
@given(st.data())
def drawing(data):
    assert score(rolls := data.draw(games())) >= sum(rolls)


@few
@given(games())
def aiming(rolls):
    target(score(rolls))
    assert score(rolls) >= sum(rolls)


@few
@given(games())
def by_chance(rolls):
    by_chance.numbers.add(random.random())
    assert len(by_chance.numbers) == 1 and score(rolls) >= sum(rolls)


by_chance.numbers = set()


class Hooked(TestCase):
    __test__ = False  # It is for the grader, and not for pytest.

    def setup_example(self):
        self.balls = []

    @few
    @given(games())
    def test_it(self, rolls):
        self.balls += rolls
        assert score(self.balls) >= sum(rolls) and len(self.balls) == len(rolls)


@pytest.mark.parametrize(
    "test", [plain, assuming, filtering, changing, drawing, aiming, by_chance, Hooked]
)
def test_a_replay_changes_no_grade(test):
    replayed = grade_tests(test, validation=False)
    with patch.object(running_tests, "drawing_once", lambda test, **_: test):
        assert grade_tests(test, validation=False) == replayed
    assert replayed.caught and not replayed.broken


def test_a_game_is_drawn_once_and_tested_in_every_round():
    drawn, tested = [], []

    @settings(max_examples=20)
    @given(games().map(lambda rolls: drawn.append(rolls) or rolls))
    def test_nothing(score, rolls):
        tested.append(rolls)
        assert score(rolls) is not None

    grade_tests(test_nothing, validation=False)
    assert len(drawn) < 20 + 26 + 5 and len(tested) > 20 * 15


def test_a_strategy_that_was_made_from_scores_is_drawn_anew(tmp_path):
    (tmp_path / "test_kata.py").write_text(
        "from hypothesis import given, strategies as st\n"
        "from kata import score\n"
        "@given(st.just(score([5] * 21)))\n"
        "def test_it(total):\n"
        "    assert total == 150\n"
    )
    record = json.loads(bowling("grade", "--format", "json", tmp_path / "test_kata.py")[1])
    assert "no spare bonus" in record["caught"]
