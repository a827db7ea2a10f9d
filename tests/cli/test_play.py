import shlex

import pexpect
import pytest
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from bowling import Match
from bowling.cli.card import read_match
from bowling.cli.dialogue import resume_command, step
from tests.helpers import BOWLING, bowling
from tests.oracle import judge

NEW = (Match.start("Red", "Blue").unwrap(),)


@pytest.mark.parametrize(
    ("entry", "reason"),
    [
        ("11", "11 pins cannot fall"),
        ("-1", "-1 is not a count"),
        ("7/", "is not a mark"),
        ("/", "a spare needs"),
        ("7 5", "No ball of that entry was counted"),
        ("undo", "nothing to undo"),
        ("", "Type each ball"),
    ],
)
def test_a_bad_entry_gets_a_reason_and_changes_nothing(entry, reason):
    history, reply = step(NEW, entry)
    assert history == NEW
    assert reason in reply


def test_each_word_is_one_ball():
    history, reply = step(NEW, "10 7 / x F -")
    assert [player.rolls for player in history[-1].players] == [(10, 10), (7, 3, 0, 0)]
    assert reply.endswith("Best possible: Red 300, Blue 250")


class TurnsAndUndo(RuleBasedStateMachine):
    """The prompt beside a model: a list of who bowled what, and a turn that goes round."""

    def __init__(self):
        super().__init__()
        start = {"Red": (10,) * 7, "Blue": (10,) * 7}
        self.history = (Match.resume(start).unwrap(),)
        self.model = [(start, "Red", 8, 0)]  # The rolls, who is up, the frame, balls bowled in it.

    @precondition(lambda self: self.model[-1][1])
    @rule(pins=st.integers(-1, 11) | st.just(10))
    def bowl(self, pins):
        self.history, _ = step(self.history, str(pins))
        games, up, frame, bowled = self.model[-1]
        games = {**games, up: (*games[up], pins)}
        verdict = judge(games[up])
        if verdict == "illegal":
            return
        if verdict == "unfinished" and (frame == 10 or (not bowled and pins < 10)):
            self.model.append((games, up, frame, bowled + 1))
        elif up == "Red":
            self.model.append((games, "Blue", frame, 0))
        else:
            self.model.append(
                (games, "Red", frame + 1, 0) if frame < 10 else (games, None, None, 0)
            )

    @rule()
    def undo(self):
        self.history, _ = step(self.history, "undo")
        self.model = self.model[:-1] or self.model

    @invariant()
    def they_agree(self):
        match, (games, up, frame, _) = self.history[-1], self.model[-1]
        assert {player.name: player.rolls for player in match.players} == games
        assert match.current_player.map(lambda player: player.name).value_or(None) == up
        assert match.current_frame.value_or(None) == frame

    @invariant()
    def the_resume_command_loses_nothing(self):
        words = shlex.split(resume_command(self.history[-1]))[2:]
        assert read_match(words).unwrap() == self.history[-1]


TestTurnsAndUndo = TurnsAndUndo.TestCase


def test_a_whole_match_from_a_pipe():
    status, out, _ = bowling("play", "Red", "G", stdin="x\n" * 21 + "9 -\n")
    assert status == 0
    assert out.endswith("1. Red 300\n2. G 267\n")


def test_the_resume_command_is_quoted_and_resumes():
    out = bowling("play", "O'Neil $(x)", "-b: 5", stdin="x\n" + "9" * 5000 + "\n4\n3\n")[1]
    words = shlex.split(out.splitlines()[-1])
    assert "at most 1,000 characters" in out
    assert words == ["bowling", "play", "O'Neil $(x): X 3", "-b: 54"]
    assert "O'Neil $(x), frame 2, ball 2, 7 pins standing" in bowling(*words[1:])[1]


@pytest.mark.parametrize(("keys", "status"), [("quit\r", 0), ("\x03", 130), ("\x04", 0)])
def test_leaving_a_real_terminal_loses_no_ball(keys, status):
    lane = pexpect.spawn(BOWLING[0], [*BOWLING[1:], "play", "Red", "Blue"], encoding="utf-8")
    for expected, entry in [
        ("Red, frame 1, ball 1, 10 pins standing: ", "7"),
        ("Red, frame 1, ball 2, 3 pins standing: ", "4"),
        ("Red, frame 1, ball 2, 3 pins standing: ", "2"),
        ("Blue, frame 1, ball 1, 10 pins standing: ", "undo"),
        ("Red, frame 1, ball 2, 3 pins standing: ", "/"),
    ]:
        lane.expect_exact(expected)
        lane.sendline(entry)
    lane.expect_exact("Blue, frame 1, ball 1, 10 pins standing: ")
    lane.send(keys)
    assert lane.read().splitlines()[-1] == "bowling play 'Red: 7/' Blue:"
    assert lane.wait() == status
