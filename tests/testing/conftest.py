from dataclasses import replace
from functools import cache
from itertools import islice

import pytest

from bowling.testing.checking import check
from bowling.testing.checking.exam import exam_for


@cache
def thinned(rules):
    exam = exam_for(rules)
    return replace(exam, scores=dict(islice(exam.scores.items(), 3000)))


@pytest.fixture
def short_exam(monkeypatch):
    """For tests that are not about the covering set: 3,000 games in place of 51,000."""
    monkeypatch.setattr(check, "exam_for", thinned)
