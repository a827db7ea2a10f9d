"""`check_scorer` on scorers that keep state, print, wait or never come back."""

import re
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from bowling import TEN_PIN, Rules, score, score_line
from bowling.marking import check as checking
from bowling.marking import verdict
from bowling.testing import check_scorer, from_marks
from tests.benchmark import bare_loop
from tests.conftest import thinned
from tests.oracle import judge
from tests.testing import test_machine as classes

pytestmark = pytest.mark.usefixtures("short_exam")


def with_a_memo(rolls, frame=0, at=0, memo={}):  # noqa: B006
    if frame < 10 and (frame, at) not in memo:
        is_cleared = 10 in (rolls[at], rolls[at] + rolls[at + 1])
        rest = with_a_memo(rolls, frame + 1, at + (1 if rolls[at] == 10 else 2))
        memo[frame, at] = sum(rolls[at : at + 2 + is_cleared]) + rest
    return memo.get((frame, at), 0)


@pytest.mark.parametrize(
    ("scorer", "validation", "when"),
    [
        (classes.SharesAList, False, "another game was played before it"),
        (classes.SharesADefault, False, "another game was played before it"),
        (with_a_memo, False, "another game was played before it"),
        (classes.AddsToItsLastScore, False, "asked for a second time"),
        (classes.ClearsAGlobal, False, "another game is played before its score"),
        (classes.KeepsARefusedBall, True, "after a ball was refused"),
        (classes.RemembersAnEarlyScore, True, "asked for in mid-game"),
    ],
)
def test_a_fault_of_state_gets_its_own_story_and_a_test_that_fails(scorer, validation, when):
    found = check_scorer(scorer, validation=validation).failure()
    assert when in found.when
    assert (found.mistake, found.frame) == (None, None)
    assert 50 < found.mark <= 75
    test = found.test.replace(f"from {scorer.__module__} import {scorer.__name__}", "")
    right = classes.Game if isinstance(scorer, type) else bare_loop
    exec(f"{test}\ntest_this_game()", {scorer.__name__: right})
    with pytest.raises((AssertionError, ValueError)):
        exec(f"{test}\ntest_this_game()", {scorer.__name__: scorer})


@pytest.mark.parametrize(
    "cls", [classes.ChecksOnlyInScore, classes.CountsItsGames, classes.Immutable]
)
def test_harmless_state_passes(cls):
    assert check_scorer(cls, validation=cls is not classes.Immutable).unwrap().mark == 100


def test_a_scoring_bug_is_told_truly_although_games_share_a_list():
    class Game:
        rolls = []  # noqa: RUF012

        def roll(self, pins):
            self.rolls.append(pins)

        def score(self):
            return sum(self.rolls)

    found = check_scorer(Game).failure()
    assert found.mistake.name == "only adds up the pins"
    assert "Also: Wrong when another game was played before it." in str(found)
    assert Game.rolls == []


def test_a_scorer_that_keeps_a_record_of_its_calls_keeps_it():
    seen = []
    assert check_scorer(lambda rolls: seen.append(rolls) or bare_loop(rolls)).unwrap()
    assert len(seen) >= 2000


def test_a_failure_that_cannot_be_repeated_gets_no_test_and_no_diagnosis():
    calls = iter(range(10**6))
    found = check_scorer(lambda rolls: bare_loop(rolls) + (next(calls) == 1000)).failure()
    assert (found.test, found.mistake, found.frame) == ("", None, None)
    assert found.when == "It does not always give the same answer for the same game."


def test_a_method_that_replaces_itself_is_named():
    class Game(classes.Game):
        def score(self):
            self.score = bare_loop(self.rolls)
            return self.score

    assert check_scorer(Game).failure().mistake.name == "an attribute hides a method"


def test_a_name_that_hides_a_function_is_not_taken_for_that():
    def score(rolls, sum=0):
        return sum(rolls)

    assert check_scorer(score).failure().mistake is None


def test_prints_are_counted_and_not_shown(capsys):
    checked = check_scorer(lambda rolls: print("hi\nthere") or bare_loop(rolls)).unwrap()
    assert re.fullmatch(r"Note: it also printed 4,\d\d\d lines, starting with 'hi'\.", checked.note)
    assert capsys.readouterr().out == ""


def test_input_does_not_wait():
    assert "EOFError" in str(check_scorer(lambda rolls: int(input("Pins? "))).failure().actual)


def test_an_endless_loop_comes_back_with_its_game_and_its_line(monkeypatch):
    def score(rolls):
        while rolls[-3:] == [0, 3, 0]:
            with suppress(Exception):
                pass
        return judge(rolls, toy)

    toy = Rules(pins=3, frames=2)
    monkeypatch.setattr(checking, "SECONDS_FOR_A_GAME", 0.2)
    found = check_scorer(score, rules=toy).failure()
    assert (found.rolls[-3:], str(found.actual)) == ((0, 3, 0), "did not come back")
    assert "It stopped in test_state_and_time.py, line" in str(found)


def test_when_time_runs_out_for_explaining_the_verdict_stands_without_a_sentence(monkeypatch):
    def then_no_time(run, *others, **keywords):
        found = smallest(run, *others, **keywords)
        run.seconds = 0
        return found

    smallest = verdict.smallest
    monkeypatch.setattr(verdict, "smallest", then_no_time)
    found = check_scorer(sum).failure()
    assert (found.expected, found.actual, found.when, found.mistake) == (12, 11, None, None)


def working_for(seconds):
    end = time.process_time() + seconds
    while time.process_time() < end:
        pass


@pytest.mark.parametrize("delay", [lambda: working_for(0.002), lambda: time.sleep(0.2)])
def test_a_slow_scorer_is_checked_less_and_told_so(monkeypatch, delay):
    monkeypatch.setattr(checking, "SECONDS", 1)
    slow = from_marks(lambda line: delay() or score_line(line))
    assert re.search(r"only [\d,]+ of the 2,000 games were tried", str(check_scorer(slow).unwrap()))


def test_a_busy_machine_changes_no_verdict(monkeypatch):
    """Each second of work takes twenty by the clock."""
    last = list(thinned(TEN_PIN).scores)[-1]
    monkeypatch.setattr(checking, "SECONDS", 3)
    monkeypatch.setattr(time, "monotonic", lambda: 20 * time.process_time())
    slow = lambda rolls: working_for(0.0002) or bare_loop(rolls) + (tuple(rolls) == last)  # noqa: E731
    assert check_scorer(slow).failure().rolls == last


def test_checks_in_several_threads_leave_the_streams_as_they_were(capsys):
    def scorer(rolls):
        print("theirs")
        time.sleep(0.001)
        return score(rolls, rules=rules).unwrap()

    rules, before = Rules(pins=1, frames=2), (sys.stdin, sys.stdout, sys.stderr, input)
    with ThreadPoolExecutor(4) as pool:
        checks = [pool.submit(check_scorer, scorer, rules=rules) for _ in range(4)]
        for _ in range(20):
            print("ours")
            time.sleep(0.005)
    assert (sys.stdin, sys.stdout, sys.stderr, input) == before
    assert [one.result().unwrap().mark for one in checks] == [100] * 4
    assert capsys.readouterr().out == "ours\n" * 20
