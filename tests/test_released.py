"""Inner names that saved copies of the notebooks import, called as those notebooks call them."""

from bowling import Spare
from bowling.core.frames import first_frame, split
from bowling.core.scoring import totals
from bowling.explore.counting import futures
from bowling.learn import source
from tests.helpers import ROLLS


def test_the_inner_names_still_work():
    assert first_frame((7, 3, 9)) == Spare(7, 3, (9,))
    assert (len(split(ROLLS)), len(split(ROLLS, 2)), totals(ROLLS)[-1]) == (10, 2, 167)
    assert sum(futures(lambda at, pins: 1)(10, ()).values()) == 241
    for function in (first_frame, split, totals, futures):
        assert f"def {function.__name__}(" in source(function)
