"""The code that is shown is the code that runs, and its caches change no answer."""

import re
import shutil
import subprocess
import sys
from decimal import Decimal
from pathlib import Path

import pytest
from returns.result import Failure, Success

from bowling import NO_TAP, NotEnoughPinsLeft, Rules, Strike, running_totals, score, score_line
from bowling.core import validation
from bowling.core.frames import first_frame
from bowling.core.position import advance, start
from bowling.core.rules import AnyFrame
from bowling.core.validation import check_ball, check_balls
from tests.helpers import ROLLS, ROOT

CACHE = re.compile(r"^@lru_cache.*\n", re.MULTILINE)
ANSWERS = """
import itertools, bowling as b, numpy as np
balls = [np.int8(1), True, 1.0, 0, 1, 2, 3, -1, [1]]
for rules in (b.Rules(2, 1), b.Rules(2, 2), b.Rules(2, 1, no_tap=1), b.Rules(2, 1, earns=bool)):
    for rolls in itertools.product(balls, repeat=3):
        answer = b.score(rolls, rules=rules).alt(lambda error: (error, error.rolls, error.rules))
        print(answer, b.core.validation.check_balls(rolls, rules))
print(hasattr(b.core.position.advance, "cache_info"))
"""


def test_taking_the_caches_away_changes_no_answer(tmp_path):
    shutil.copytree(ROOT / "bowling", tmp_path / "bowling", ignore=shutil.ignore_patterns("*.pyc"))
    for path in (tmp_path / "bowling" / "core").glob("*.py"):
        code = CACHE.sub("", path.read_text(encoding="utf-8"))
        path.write_text(code.replace("@cached_property", "@property"), encoding="utf-8")
    (*cached, had_one), (*plain, has_one) = (
        subprocess.check_output([sys.executable, "-c", ANSWERS], cwd=folder).splitlines()
        for folder in (ROOT, tmp_path)
    )
    assert (had_one, has_one) == (b"True", b"False")
    assert cached == plain


def test_the_readme_lists_each_file_with_a_step_of_a_score():
    advance.cache_clear()
    files = set()
    sys.setprofile(lambda frame, *_: files.add(Path(frame.f_code.co_filename)))
    score(ROLLS)
    sys.setprofile(None)
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    listed = set(re.findall(r"\(bowling/core/(\w+\.py)\)", readme))
    assert {file.name for file in files if file.parent == ROOT / "bowling/core"} <= listed


def test_the_balls_after_a_bad_one_are_skipped(monkeypatch):
    checked = []

    def spy(at, pins):
        checked.append(pins)
        return check_ball(at, pins)

    monkeypatch.setattr(validation, "check_ball", spy)
    assert check_balls((7, 2, 7, 4, 1, 1)) == Failure(NotEnoughPinsLeft(2, 2, 4, 3))
    assert checked == [7, 2, 7, 4]


def test_a_position_that_is_shared_cannot_be_changed():
    at = check_ball(start(), 7).unwrap()
    for name in (*at._fields, "standing", "anything"):
        with pytest.raises(AttributeError):
            setattr(at, name, 1)
    hash(tuple(at))  # So it holds no list or dict.


@pytest.mark.parametrize("equal", [(0.0, -0.0), ((1,), (True,)), (Decimal("1.0"), Decimal("1.00"))])
def test_bad_balls_that_are_equal_are_each_quoted_as_they_were_given(equal):
    assert [score([one]).failure().given for one in equal] == list(map(repr, equal))


def test_no_points_are_kept():
    points = 3
    rules = Rules(frames=1, earns=lambda frame: points)
    assert score([1, 1], rules=rules) == Success(3)
    points = 4
    assert score([1, 1], rules=rules) == Success(4)


def test_a_frame_looks_only_at_its_own_balls_and_its_bonus():
    assert first_frame([9] * 100_000, NO_TAP) == Strike((10, 10))


def test_the_worked_game_of_the_rule_book():
    assert score_line("X X X 72 (8)/ F9 X 7/ 9- XX8") == Success(180)
    totals = running_totals([10, 10, 10, 7, 2, 8, 2, 0, 9, 10, 7, 3, 9, 0, 10, 10, 8])
    assert totals == Success((30, 57, 76, 85, 95, 104, 124, 143, 152, 180))


@pytest.mark.parametrize("ball", [[3], {3}, {}])
def test_the_fold_refuses_a_ball_that_has_no_hash(ball):
    assert check_balls((7, ball)).failure().given == repr(ball)
    assert check_ball(start(), ball).failure().given == repr(ball)


def test_a_frame_of_no_kind_cannot_be_built():
    with pytest.raises(TypeError):
        AnyFrame()
