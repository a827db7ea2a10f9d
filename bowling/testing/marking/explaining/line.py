"""The line that the wrong games run, and the right ones do not."""

import linecache
import random
from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import PurePath

from toolz import groupby

from bowling.core.rules import Rolls
from bowling.errors.quoting import printable
from bowling.testing.calling.answers import has_hung
from bowling.testing.marking.examining.scorer_run import Answered, OutOfTime, ScorerRun
from bowling.watching.coverage import lines_run
from bowling.watching.whose_code import Place

GAMES, FEWEST_RIGHT = 150, 20  # Of each kind.
MOST_OF_THE_WRONG, FEW_OF_THE_RIGHT = 0.9, 0.4


def suspect_line(
    run: ScorerRun, wrong: Sequence[Answered], answered: dict[Rolls, bool]
) -> tuple[Place, str] | None:
    """The line that stands out most, with what was counted. None if no line stands out."""
    dice = random.Random(0)
    ending = sorted((rolls for rolls, given in wrong if not has_hung(given)), key=fullness)
    emptiest = sample(ending[: max(GAMES, len(ending) // 4)], dice)
    right = [rolls for rolls, is_right in answered.items() if is_right]
    as_full = as_full_as(emptiest, right, dice)
    if len(as_full) < FEWEST_RIGHT:
        return None
    in_wrong = shares(run, list(dict.fromkeys(emptiest + sample(ending, dice))))
    in_right = shares(run, as_full)
    place = max(in_wrong, key=lambda one: in_wrong[one] - in_right.get(one, 0), default=None)
    if (
        not place
        or in_wrong[place] < MOST_OF_THE_WRONG
        or in_right.get(place, 0) > FEW_OF_THE_RIGHT
    ):
        return None
    return place, sentence(place, in_wrong[place], in_right.get(place, 0))


def fullness(rolls: Rolls) -> int:
    return len(rolls) - rolls.count(0)


def sample(games: list[Rolls], dice: random.Random) -> list[Rolls]:
    return dice.sample(games, min(GAMES, len(games)))


def as_full_as(wrong: list[Rolls], right: list[Rolls], dice: random.Random) -> list[Rolls]:
    """Right games with about as many balls that score as the wrong ones have.

    Nearly every full game runs the line for strikes. That must not blame it for a rare bug.
    """
    by_fullness = groupby(fullness, right)
    wanted = (fullness(rolls) + dice.choice([-1, 0, 1]) for rolls in (wrong * GAMES)[:GAMES])
    return list(dict.fromkeys(dice.choice(by_fullness[n]) for n in wanted if n in by_fullness))


def shares(run: ScorerRun, games: list[Rolls]) -> dict[Place, float]:
    """For each line, the share of these games that run it. A cache may not hide any."""
    counts: Counter[Place] = Counter()
    with run.clean_slate(), run.timer.limited_to(max(run.timer.limit, 1)):
        for rolls in games:
            if run.time_left() < 0:
                raise OutOfTime
            run.undo()
            counts.update(lines_run(partial(list, run.scorer.ask([rolls]))))
    return {place: count / len(games) for place, count in counts.items()}


def sentence(place: Place, in_wrong: float, in_right: float) -> str:
    wrong = f"{int(100 * in_wrong)}% of the wrong games that I tried run"
    wrong = "Every wrong game that I tried runs" if in_wrong == 1 else wrong
    right = f"{in_right:.0%}" if in_right else "none"
    where, code = place_in_words(place)
    counts = f"{wrong} line {place.line} of {where}, and {right} of the right ones"
    return f"{counts}: {code}" if code else f"{counts}."


def place_in_words(place: Place) -> tuple[str, str]:
    """The file and the code. A notebook gives each cell a name that would mean nothing."""
    is_a_cell = "ipykernel" in place.file or place.file.startswith("<")
    code = printable(linecache.getline(place.file, place.line))[:200]
    return "its cell" if is_a_cell else printable(PurePath(place.file).name), code
