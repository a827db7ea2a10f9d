from types import ModuleType

import pytest
from hypothesis import given, settings

from bowling.testing import MISTAKES, games, grade_tests
from bowling.testing.checking.cases import bad_games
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
        for rolls in bad_games():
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
