"""The state machine on classes with each kind of fault, and on right classes of several shapes."""

import re
from dataclasses import dataclass
from typing import ClassVar

import pytest
from hypothesis import Phase, settings
from hypothesis.errors import InvalidArgument
from hypothesis.stateful import run_state_machine_as_test

from bowling import DUCKPIN
from bowling.testing import state_machine
from tests.benchmark import bare_loop
from tests.oracle import judge


class Game:
    """Right: it refuses a bad ball, and raises if it is asked for the score too early."""

    def __init__(self):
        self.rolls = []

    def roll(self, pins):
        if judge([*self.rolls, pins]) == "illegal":
            raise ValueError("bad ball")
        self.rolls.append(pins)

    def score(self):
        if judge(self.rolls) == "unfinished":
            raise ValueError("not over")
        return bare_loop(self.rolls)


class RunningTotal(Game):
    def score(self):
        return bare_loop(self.rolls + [0] * 21)


class ChecksOnlyInScore(Game):
    def roll(self, pins):
        self.rolls.append(pins)

    def score(self):
        total = judge(self.rolls)
        return total if isinstance(total, int) else None


class AnswersFalse(Game):
    def roll(self, pins):
        is_legal = judge([*self.rolls, pins]) != "illegal"
        self.rolls += [pins] * is_legal
        return is_legal


class CountsItsGames(Game):
    made = 0

    def __init__(self):
        super().__init__()
        CountsItsGames.made += 1


@dataclass(frozen=True)
class Immutable:
    rolls: tuple = ()

    def roll(self, pins):
        if judge((*self.rolls, pins)) == "illegal":
            raise ValueError("bad ball")
        return Immutable((*self.rolls, pins))

    @property
    def score(self):
        return bare_loop(self.rolls)


class Duckpin(ChecksOnlyInScore):
    def score(self):
        return int(judge(self.rolls, DUCKPIN))


def run(cls, examples=100, **options):
    budget = settings(max_examples=examples, report_multiple_bugs=False)
    run_state_machine_as_test(state_machine(cls, **options), settings=budget)


@pytest.mark.parametrize(
    "cls", [Game, RunningTotal, ChecksOnlyInScore, AnswersFalse, CountsItsGames, Immutable]
)
def test_a_right_class_passes(cls):
    run(cls, examples=15, validation=True)


def test_it_takes_other_rules():
    run(Duckpin, examples=10, validation=True, rules=DUCKPIN)
    with pytest.raises(AssertionError):
        run(Duckpin, examples=10)


class KeepsARefusedBall(Game):
    def roll(self, pins):
        self.rolls.append(pins)
        if judge(self.rolls) == "illegal":
            raise ValueError("bad ball")


class RemembersAnEarlyScore(RunningTotal):
    total = None

    def score(self):
        if self.total is None:
            self.total = super().score()
        return self.total


class AddsToItsLastScore(Game):
    total = 0

    def score(self):
        self.total += super().score()
        return self.total


class SharesAList(Game):
    rolls: ClassVar = []

    def __init__(self):
        pass


class SharesADefault(RunningTotal):
    def __init__(self, rolls=[]):  # noqa: B006
        self.rolls = rolls

    def roll(self, pins):
        self.rolls.append(pins)


BOWLED = []


class ClearsAGlobal(Game):
    """Right for one game after another, and wrong for two at once."""

    def __init__(self):
        BOWLED.clear()
        self.rolls = BOWLED


class AcceptsMinusOne(Game):
    def roll(self, pins):
        super().roll(max(pins, 0))


class AcceptsAnyFillBalls(Game):
    def roll(self, pins):
        is_last_fill = judge([*self.rolls, 0]) != "unfinished" and self.rolls[-2:-1] == [10]
        if is_last_fill and 0 <= pins <= 10 and judge(self.rolls) == "unfinished":
            pins = min(pins, 10 - self.rolls[-1] % 10)
        super().roll(pins)


def test_the_machine_reaches_a_fault_in_the_fill_balls():
    budget = settings(max_examples=100, phases=[Phase.generate], report_multiple_bugs=False)
    with pytest.raises(AssertionError, match="is illegal"):
        run_state_machine_as_test(
            state_machine(AcceptsAnyFillBalls, validation=True), settings=budget
        )


def report_on(cls, validation):
    """The lines of the failure: the steps, and what was wrong with the last."""
    with pytest.raises(AssertionError) as raised:
        run(cls, validation=validation)
    _, *steps, problem = raised.value.args[0].splitlines()
    return steps, problem


@pytest.mark.parametrize(
    ("cls", "validation", "telling_step"),
    [
        (KeepsARefusedBall, True, r"roll\(11\)  # raised ValueError"),
        (RemembersAnEarlyScore, True, r"score\(\)  # gave 0\n.*\n.*score\(\)  # gave 0"),
        (AddsToItsLastScore, False, r"score\(\)  # gave 1\ngame_1.score\(\)  # gave 2"),
        (SharesAList, False, r"game_2 = "),
        (SharesADefault, False, r"game_2 = "),
        (ClearsAGlobal, False, r"game_2 = "),
        (AcceptsMinusOne, True, r"roll\(-1\)"),
    ],
)
def test_a_fault_of_state_is_found_and_told_in_a_few_true_steps(cls, validation, telling_step):
    steps, problem = report_on(cls, validation)
    assert len(steps) <= 6
    assert re.search(telling_step, "\n".join(steps))
    assert re.search("should be|is illegal", problem)
    names = {cls.__name__: cls}
    for step in steps:  # The story must be true when it is played again from a clean start.
        code, _, outcome = step.partition("  # ")
        if outcome.startswith("raised"):
            with pytest.raises(ValueError):
                eval(code, names)
        elif outcome:
            assert f"gave {eval(code, names)}" == outcome
        else:
            exec(code, names)


def test_what_is_not_a_game_class():
    with pytest.raises(InvalidArgument, match="cls="):
        state_machine(Game())
