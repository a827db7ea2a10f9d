"""`st.from_type`, and the entry point that is installed with the package."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bowling import BowlingGame, Frame, Match, Player, Rules, split_frames
from tests.helpers import python
from tests.oracle import judge


@given(...)
def test_type_hints_are_enough(frame: Frame, game: BowlingGame, player: Player, match: Match):
    assert split_frames(frame.balls + frame.bonus).unwrap()[0] == frame
    for one in (game, player, *match.players):
        assert judge(one.rolls) != "illegal"


@given(st.from_type(Rules))
def test_rule_sets_can_be_played(rules):
    assert rules.problem is None


@pytest.mark.parametrize("imports", ["bowling, hypothesis", "hypothesis, bowling"])
def test_the_order_of_the_imports_does_not_matter(imports):
    done = python(
        f"import {imports}, hypothesis.strategies as st\n"
        "print(hypothesis.find(st.from_type(bowling.Spare), lambda _: True))"
    )
    assert done.stdout == "Spare(first=0, second=10, bonus=(0,))\n"


@pytest.mark.parametrize(("one", "other"), [("hypothesis", "bowling"), ("bowling", "hypothesis")])
def test_to_import_one_package_does_not_import_the_other(one, other):
    assert python(f"import sys, {one}; print('{other}' in sys.modules)").stdout == "False\n"


@pytest.mark.parametrize("imports", ["bowling, hypothesis", "hypothesis, bowling"])
@pytest.mark.parametrize("more", ["", "load_ipython_extension = print", "__all__ = ['mine']"])
def test_a_students_own_bowling_py_does_not_break_hypothesis(imports, more, tmp_path, monkeypatch):
    (tmp_path / "bowling.py").write_text(f"mine = True\n{more}")
    monkeypatch.chdir(tmp_path)
    assert python(f"import {imports}; print(bowling.mine)").stdout == "True\n"
