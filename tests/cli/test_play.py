import re
import shlex
import signal
import subprocess

import pytest
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from bowling import Match
from bowling.cli.arguments import read_arguments
from bowling.cli.card import read_match
from bowling.cli.play import resume_command, step
from tests.helpers import BOWLING, bowling, posix_only, terminal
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
    assert words == ["bowling", "play", r"O'Neil \u0024(x): X 3", "-b: 54"]
    assert "O'Neil $(x), frame 2, ball 2, 7 pins standing" in bowling(*words[1:])[1]


@pytest.mark.parametrize(("keys", "status"), [("quit\r", 0), ("\x03", 130), ("\x04", 0)])
def test_leaving_a_real_terminal_loses_no_ball(keys, status):
    lane = terminal("play", "Red", "Blue", encoding="utf-8")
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
    assert lane.read().splitlines()[-1] == 'bowling play "Red: 7/" "Blue:"'
    assert lane.wait() == status


def test_fouls_splits_and_rules_are_shown_and_survive_a_resume(tmp_path):
    (tmp_path / "my $rules.py").write_text("from bowling import DUCKPIN as RULES")
    out = bowling("play", "--rules", "my $rules.py", "Red", stdin="(8) 1 1 f\n", cwd=tmp_path)[1]
    resumed = bowling(*shlex.split(out.splitlines()[-1])[1:], cwd=tmp_path)[1]
    assert "Red |(8)1 1 | F     |" in out
    assert "Red |(8)1 1 | F     |" in resumed


AWKWARD = ["李明", "Zoë 👩", 'Al "50%" $HOME!', "a&b|c^d<e", "`x`\\u0041\\", "“Bo”", "--rules=x"]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "ascii"])
def test_the_resume_command_has_nothing_that_any_shell_or_console_would_change(encoding):
    match = Match.resume(dict.fromkeys(AWKWARD, "X 7")).unwrap()
    command = resume_command(match, encoding=encoding).encode(encoding).decode(encoding)
    words = command.split('"')[1::2]  # Inside double quotes, with no way out of them.
    assert command == "bowling play " + " ".join(f'"{word}"' for word in words)
    assert not re.search(r"[$`%!“”]|\\(?![uU])", command)
    assert read_match(read_arguments(["play", *words]).words).unwrap() == match


@posix_only
def test_a_name_comes_back_through_a_real_shell_from_a_cp1252_console(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    lines = bowling("play", "李明", "$HOME", stdin="x\n")[1].splitlines()
    assert len({len(line) for line in lines if line.endswith("|")}) == 1
    monkeypatch.setenv("PYTHONIOENCODING", "utf-8")
    command = lines[-1].replace("bowling play", shlex.join([*BOWLING, "card"]))
    card = subprocess.check_output(command, shell=True, encoding="utf-8")
    assert card == Match.resume({"李明": "X", "$HOME": ""}).unwrap().scorecard() + "\n"


@posix_only
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_loses_no_ball(name):
    lane = terminal("play", "Red", encoding="utf-8", preexec_fn=hear_hang_ups)
    lane.sendline("7")
    lane.expect_exact("3 pins standing: ")
    lane.kill(getattr(signal, name))
    assert lane.read().splitlines()[-1] == 'bowling play "Red: 7"'
    assert lane.wait() == 128 + getattr(signal, name)


def hear_hang_ups():
    """The tests may have been started by something that ignores them."""
    signal.signal(signal.SIGHUP, signal.SIG_DFL)
