"""What people saved with the first release: notebooks that import inner names, and pickles."""

import pickle

from bowling import BowlingGame, Match, Spare
from bowling.core.frames import first_frame, split
from bowling.core.scoring import totals
from bowling.explore.counting import futures
from bowling.learn import explain, source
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


def test_the_inner_names_still_work():
    assert first_frame((7, 3, 9)) == Spare(7, 3, (9,))
    assert (len(split(ROLLS)), len(split(ROLLS, 2)), totals(ROLLS)[-1]) == (10, 2, 167)
    assert sum(futures(lambda at, pins: 1)(10, ()).values()) == 241
    for function in (first_frame, split, totals, futures):
        assert f"def {function.__name__}(" in source(function)


def test_a_pickled_game_and_match_open_and_can_be_played_on():
    game, match, standing, explanation = pickle.loads(PICKLE)
    assert game.roll(3).unwrap() == BowlingGame((10, 7, 3))
    assert match.roll(4) == Match.resume({"A": (10,), "B": (3, 4)})
    assert match.scorecard() == Match.resume({"A": "X", "B": "3"}).unwrap().scorecard()
    assert standing._asdict() == {"place": 1, "name": "A", "score": 9}
    assert str(explanation) == str(explain("X 7").unwrap())
