from types import ModuleType
from unittest import TestCase

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from bowling import TEN_PIN
from bowling.testing import MISTAKES, games, grade_tests
from bowling.testing.fixed_games import bad_games
from tests.oracle import judge


def names(mistakes):
    return {mistake.name for mistake in mistakes}


def test_a_strong_property_catches_every_scoring_mistake_and_is_left_as_it_was():
    @settings(max_examples=1000)
    @given(rolls=games())
    def agrees(score, rolls):
        assert score(rolls) == judge(rolls)

    before = dict(vars(agrees))
    assert grade_tests(agrees, validation=False).missed == ()
    assert vars(agrees) == before


def test_a_test_of_validation_catches_only_mistakes_of_validation():
    def refuses(score):
        for rolls in bad_games(TEN_PIN):
            with pytest.raises(ValueError):
                score(rolls)

    grade = grade_tests([refuses])
    assert names(grade.missed) == {m.name for m in MISTAKES if isinstance(judge(m.smallest), int)}


def test_a_module_of_tests_gets_the_scorer_as_its_global():
    module = ModuleType("students")
    exec("score = None\ndef test_spare(): assert score([5, 5, 3] + [0] * 17) == 16", vars(module))
    grade = grade_tests(module)
    assert "no spare bonus" in names(grade.caught)
    assert "gets through: no strike bonus" in str(grade)
    assert module.score is None


def test_a_test_that_fails_a_right_scorer_earns_nothing():
    def mistaken(score):
        assert score([10] * 12) == 120

    grade = grade_tests(mistaken)
    assert (grade.caught, len(grade.missed)) == ((), len(MISTAKES))
    assert grade.broken[0].startswith("mistaken (AssertionError")


def test_test_classes_are_run():
    class InUnittest(TestCase):
        def setUp(self):
            self.rolls = [5, 5, 3] + [0] * 17

        def test_spare(self):
            self.assertEqual(score(self.rolls), 16)  # noqa: F821

    class TestPlain:
        def setup_method(self):
            self.rolls = [10, 3, 4]

        def test_a_short_game(self, score):
            assert score(self.rolls) == 24

    module = ModuleType("students")
    vars(module).update(InUnittest=InUnittest, TestPlain=TestPlain)
    assert {"no spare bonus", "no strike bonus"} <= names(
        grade_tests(module, validation=False).caught
    )
    assert grade_tests(module).broken[0].startswith("TestPlain.test_a_short_game (Refused")


@pytest.mark.parametrize(("tests", "words"), [([], "No tests"), ([lambda: None], "No test asked")])
def test_tests_that_cannot_be_judged_get_a_warning_and_no_mark(tests, words):
    grade = grade_tests(tests)
    assert grade.mark is None
    assert str(grade).startswith(words)


def test_one_fault_in_a_game_does_not_excuse_another():
    def short_and_negative(score):
        with pytest.raises(ValueError):
            score([-1])

    assert names(grade_tests(short_and_negative).caught) == {"checks nothing"}


def test_a_health_check_is_no_catch():
    class TestSpare:
        @settings(suppress_health_check=[], max_examples=2)
        @given(st.booleans())
        def test_it(self, score, _):
            assert score([5, 5, 3] + [0] * 17) == 16

    @settings(suppress_health_check=[], max_examples=5)
    @given(rolls=games())
    def only_assumes(score, rolls):
        assume(score(rolls) != sum(rolls) or not any(rolls))

    assert grade_tests(TestSpare).caught == grade_tests(assert_spare).caught
    assert "only adds up the pins" not in names(grade_tests(only_assumes, validation=False).caught)


def assert_spare(score):
    assert score([5, 5, 3] + [0] * 17) == 16
