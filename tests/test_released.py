"""What people saved with an earlier release: notebooks that import inner names, and pickles."""

import pickle

import pytest
from returns.result import Success

from bowling import NO_TAP, TEN_PIN, BowlingGame, Match, Rules, Spare, Strike, score, split_frames
from bowling.core.frames import first_frame, split
from bowling.core.position import start
from bowling.core.scoring import totals
from bowling.core.validation import check_ball
from bowling.explore.counting import futures
from bowling.learn import explain, source
from bowling.marking.mutants import mistakes_under
from bowling.marking.reports import Counterexample
from bowling.testing import check_scorer, grade_tests
from bowling.testing.answers import answer
from tests.helpers import ROLLS, python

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


def test_the_inner_names_still_work():
    assert first_frame((7, 3, 9)) == Spare(7, 3, (9,))
    assert (len(split(ROLLS)), len(split(ROLLS, 2)), totals(ROLLS)[-1]) == (10, 2, 167)
    assert sum(futures(lambda at, pins: 1)(10, ()).values()) == 241
    for function in (first_frame, split, totals, futures):
        assert f"def {function.__name__}(" in source(function)


def test_the_first_readmes_recursion_and_the_arguments_of_check_ball_still_work():
    assert NO_TAP.first_frame(ROLLS[: NO_TAP.reach]) == first_frame([10, 7, 3]) == Strike((7, 3))
    assert (
        check_ball(at=start(), pins=9, rules=NO_TAP).frame
        == check_ball(start(NO_TAP), 9).frame
        == 2
    )
    assert check_ball(start(), 9).standing == 1
    assert check_ball(None, 9, NO_TAP) is check_ball(start(), 11, NO_TAP) is None


def test_pickled_frames_and_rules_open_and_can_be_used():
    frames, rules = pickle.loads(FRAMES_AND_RULES)
    assert frames == split_frames([9, 7, 3, 4], rules=NO_TAP).unwrap()
    assert [frame.points for frame in frames] == [20, 14, None]
    assert score([9] * 12, rules=frames[0].rules) == score([10] * 10, rules=rules) == Success(300)


def test_an_old_name_of_a_module_can_be_imported_in_each_way():
    code = "import bowling.game; from bowling.match import Match; print(bowling.game.BowlingGame())"
    assert python(code).stdout == "BowlingGame(rolls=())\n"


def test_a_pickled_report_finds_its_class_under_each_old_name():
    for module in (b"bowling.testing.reports", b"bowling.testing.checking.reports"):
        assert pickle.loads(b"c%b\nCounterexample\n." % module) is Counterexample


def test_a_pickled_game_and_match_open_and_can_be_played_on():
    game, match, standing, explanation = pickle.loads(PICKLE)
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


def test_the_first_releases_frames_and_failed_verdict_open():
    assert pickle.loads(stored("bowling.core.frames", "Strike", {"bonus": (7, 2)})).points == 19
    fields = {"rolls": ROLLS, "expected": 167, "actual": 96, "mistake": None, "frame": None}
    verdict = pickle.loads(
        stored("bowling.testing.reports", "Counterexample", fields | {"test": ""})
    )
    assert verdict.mark is None
    assert "scores 167" in str(verdict) and "Mark" not in str(verdict)


@pytest.mark.parametrize(
    ("module", "name"),
    [
        ("records", "Records"),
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
def test_a_pickle_opens_in_a_program_that_has_not_imported_us(module, name):
    data = f"cbowling.{module}\n{name}\n.".encode()
    assert python(f"import pickle; print(callable(pickle.loads({data})))").stdout == "True\n"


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
