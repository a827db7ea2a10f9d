"""Pickles that earlier releases wrote."""

import pickle
import subprocess
import sys
from pathlib import Path
from tempfile import mkdtemp

import pytest
from returns.result import Success

from bowling import NO_TAP, BowlingGame, Match, Strike, score, split_frames
from bowling.core.validation import validate
from bowling.learn import explain
from bowling.marking.reports import Counterexample
from bowling.migrate import migrate
from tests.helpers import ROLLS

PICKLE = (
    b"(ccopy_reg\n_reconstructor\np0\n(cbowling.game\nBowlingGame\np1\nc__builtin_"
    b"_\nobject\np2\nNtp3\nRp4\n(dp5\nVrolls\np6\n(I10\nI7\ntp7\nsbg0\n(cbowling.match\nM"
    b"atch\np8\ng2\nNtp9\nRp10\n(dp11\nVplayers\np12\n(g0\n(cbowling.match\nPlayer\np13"
    b"\ng2\nNtp14\nRp15\n(dp16\nVname\np17\nVA\np18\nsg6\n(I10\ntp19\nsbg0\n(g13\ng2\nNtp20"
    b"\nRp21\n(dp22\ng17\nVB\np23\nsg6\n(I3\ntp24\nsbtp25\nsbg0\n(cbowling.match\nStandi"
    b"ng\np26\nc__builtin__\ntuple\np27\n(I1\ng18\nI9\ntp28\ntp29\nRp30\ng0\n(cbowling.l"
    b"earn.explanations\nExplanation\np31\ng27\n(g0\n(cbowling.learn.explanations"
    b"\nEarning\np32\ng27\n(I1\nVstrike\np33\n(I10\ntp34\n(I7\ntp35\nNNV1 more ball\np36"
    b"\ntp37\ntp38\nRp39\ng0\n(g32\ng27\n(I2\nVunfinished\np40\n(I7\ntp41\n(tNNVits seco"
    b"nd ball\np42\ntp43\ntp44\nRp45\ntp46\ntp47\nRp48\ntp49\n."
)
FRAMES_AND_RULES = (
    b"((ccopy_reg\n_reconstructor\np0\n(cbowling.core.kinds\nStrike\np1\nc__builtin_"
    b"_\nobject\np2\nNtp3\nRp4\n(dp5\nVrules\np6\ng0\n(cbowling.core.rules\nRules\np7\ng2\n"
    b"Ntp8\nRp9\n(dp10\nVpins\np11\nI10\nsVframes\np12\nI10\nsVballs\np13\nI2\nsVstrike_bo"
    b"nus\np14\nI2\nsVspare_bonus\np15\nI1\nsVno_tap\np16\nI9\nsVearns\np17\nNsVreach\np18"
    b"\nI3\nsVproblem\np19\nNsbsVbonus\np20\n(I7\nI3\ntp21\nsVsize\np22\nI1\nsVcan_happen\n"
    b"p23\nI01\nsbg0\n(cbowling.core.kinds\nSpare\np24\ng2\nNtp25\nRp26\n(dp27\ng6\ng9\nsV"
    b"first\np28\nI7\nsVsecond\np29\nI3\nsg20\n(I4\ntp30\nsg22\nI2\nsg23\nI01\nsbg0\n(cbowli"
    b"ng.core.kinds\nUnfinished\np31\ng2\nNtp32\nRp33\n(dp34\ng6\ng9\nsg28\nI4\nsg29\nNsg2"
    b"2\nI1\nsg23\nI01\nsbtp35\ng0\n(g7\ng2\nNtp36\nRp37\n(dp38\ng11\nI10\nsg12\nI10\nsg13\nI2"
    b"\nsg14\nI0\nsg15\nI0\nsg16\nNsg17\ncbowling.core.variants\ncurrent_frame\np39\nsbt"
    b"p40\n."
)


@pytest.fixture
def opened(tmp_path):
    """What Python's own `pickle` reads from the migrated file."""

    def migrated(data):
        folder = Path(mkdtemp(dir=tmp_path))
        (folder / "old").write_bytes(data)
        migrate(folder / "old", folder / "new")
        return pickle.loads((folder / "new").read_bytes())

    return migrated


def test_pickled_frames_and_rules_open_and_can_be_used(opened):
    frames, rules = opened(FRAMES_AND_RULES)
    assert frames == split_frames([9, 7, 3, 4], rules=NO_TAP).unwrap()
    assert [frame.points for frame in frames] == [20, 14, None]
    assert score([9] * 12, rules=frames[0].rules) == score([10] * 10, rules=rules) == Success(300)


def test_a_pickled_report_finds_its_class_under_each_old_name(opened):
    for module in (b"bowling.testing.reports", b"bowling.testing.checking.reports"):
        assert opened(b"c%b\nCounterexample\n." % module) is Counterexample


def test_a_pickled_game_and_match_open_and_can_be_played_on(opened):
    game, match, standing, explanation = opened(PICKLE)
    assert game.roll(3).unwrap() == BowlingGame((10, 7, 3))
    assert match.roll(4) == Match.resume({"A": (10,), "B": (3, 4)})
    assert match.scorecard() == Match.resume({"A": "X", "B": "3"}).unwrap().scorecard()
    assert standing._asdict() == {"place": 1, "name": "A", "score": 9}
    assert str(explanation) == str(explain("X 7").unwrap())


def stored(module, name, state):
    """A pickle of an object, as a release with that module wrote it."""
    fields = pickle.dumps(state, protocol=0)[:-1]
    empty = f"ccopy_reg\n_reconstructor\n(c{module}\n{name}\nc__builtin__\nobject\nNtR"
    return empty.encode() + fields + b"b."


def test_the_first_releases_frames_and_failed_verdict_open(opened):
    assert opened(stored("bowling.core.frames", "Strike", {"bonus": (7, 2)})).points == 19
    fields = {"rolls": ROLLS, "expected": 167, "actual": 96, "mistake": None, "frame": None}
    verdict = opened(stored("bowling.testing.reports", "Counterexample", fields | {"test": ""}))
    assert verdict.mark is None
    assert "scores 167" in str(verdict) and "Mark" not in str(verdict)


@pytest.mark.parametrize(
    ("module", "name"),
    [
        ("records", "Records"),
        ("core.scoring", "max_score"),
        ("core.scoring", "score"),
        ("notation.marks", "notate"),
        ("testing.adapters", "NoScore"),
        ("testing.adapters", "from_marks"),
        ("testing.catalogue", "Mistake"),
        ("testing.calling.forms", "Form"),
        ("testing.mistakes.wrong_scorers", "textbook"),
        ("testing.laws.statements", "every_pin_counts"),
        ("testing.marking.grading.grade", "Grade"),
        ("watching.whose_code", "Place"),
    ],
)
def test_a_function_or_a_class_is_found_under_its_old_name(opened, module, name):
    assert callable(opened(f"cbowling.{module}\n{name}\n.".encode()))


def test_the_last_releases_frames_rules_and_positions_open_unchanged():
    cached = {"bonus": (7, 2), "rules": NO_TAP, "size": 1, "points": 19}
    assert pickle.loads(stored("bowling.core.rules", "Strike", cached)) == Strike((7, 2))
    rules = b"cbowling.core.rules\nRules\n(I10\nI10\nI2\nI2\nI1\nI9\nNtR"
    assert pickle.loads(rules + b".") == NO_TAP
    position = b"cbowling.core.position\nPosition\n(I2\nI2\n(I7\ntI1\nI00\n" + rules + b"tR."
    assert pickle.loads(position) == validate([9, 7], NO_TAP).unwrap().at


def run_migrate(folder, data):
    (folder / "old").write_bytes(data)
    words = [sys.executable, "-m", "bowling.migrate", "old", "new"]
    return subprocess.run(words, cwd=folder, capture_output=True, text=True)


def test_the_command_writes_every_value_of_a_file_and_overwrites_nothing(tmp_path):
    assert run_migrate(tmp_path, FRAMES_AND_RULES + PICKLE).returncode == 0
    again = run_migrate(tmp_path, PICKLE)
    assert (again.returncode, "new" in again.stderr) == (2, True)
    with open(tmp_path / "new", "rb") as file:
        assert [len(pickle.load(file)), len(pickle.load(file))] == [2, 4]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "no pickle"),
        (PICKLE + PICKLE[:90], "damaged"),
        (b"c__main__\nmy_rule\n.", "in that program"),
    ],
)
def test_what_cannot_be_opened_gets_its_cause_and_no_file(tmp_path, data, words):
    done = run_migrate(tmp_path, data)
    assert (done.returncode, words in done.stderr, "Traceback" in done.stderr) == (1, True, False)
    assert not (tmp_path / "new").exists()
