"""Verdicts, grades and mistakes pickle, so they can leave a process pool."""

import pickle

import pytest

from bowling import TEN_PIN, Rules
from bowling.marking.mutants import mistakes_under
from bowling.testing import check_scorer, grade_tests
from bowling.testing.answers import answer


@pytest.mark.parametrize("rules", [TEN_PIN, Rules(pins=3, frames=3)])
def test_every_mistake_pickles_with_its_scorers(rules):
    for mistake in mistakes_under(rules, validation=True):
        copy = pickle.loads(pickle.dumps(mistake))
        assert (copy, len(copy.look_alikes)) == (mistake, len(mistake.look_alikes))
        assert answer(copy.scorer, mistake.smallest) == answer(mistake.scorer, mistake.smallest)


def test_a_grade_and_a_verdict_with_a_students_own_exception_pickle(short_exam):
    class Oops(ValueError):
        pass

    def scorer(rolls):
        raise Oops("no")

    def test_gutters(score):
        assert score([0] * 20) == 0

    for value in (check_scorer(scorer).failure(), grade_tests(test_gutters)):
        copy = pickle.loads(pickle.dumps(value))
        assert (copy, str(copy), copy.mark) == (value, str(value), value.mark)
