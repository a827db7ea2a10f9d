from dataclasses import replace
from functools import cache
from itertools import islice

import pytest

from bowling.marking import check as checking
from bowling.marking import verdict
from bowling.marking.exam import exam_for


@cache
def thinned(rules):
    exam = exam_for(rules)
    scores = dict(islice(exam.scores.items(), 2000))
    return replace(exam, scores=scores, covering=[one for one in exam.covering if one in scores])


@pytest.fixture
def short_exam(monkeypatch):
    """For tests that are not about the covering set: 2,000 games in place of 51,000."""
    monkeypatch.setattr(checking, "exam_for", thinned)


@pytest.fixture
def no_sentence(monkeypatch):
    """For tests that do not read `when` or `line`, which take the longest to work out."""
    monkeypatch.setattr(verdict, "when_wrong", lambda *_: None)
    monkeypatch.setattr(verdict, "suspect_line", lambda *_: None)
