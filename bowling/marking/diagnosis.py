"""What is wrong with a scorer. Each part says nothing where it cannot tell.

The parts are the smallest wrong game, the frame to blame, the known mistake, the line to look at,
and a test to paste.
"""

import linecache
import random
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Container, Sequence
from contextlib import suppress
from functools import partial
from itertools import combinations
from pathlib import PurePath
from textwrap import indent
from typing import Any

from toolz import groupby

from bowling.core.replay import with_positions
from bowling.core.rules import TEN_PIN, Rolls, Rules, Spare
from bowling.errors import NotAPinCount, NotEnoughPinsLeft
from bowling.errors.quoting import printable
from bowling.marking.runner import Answered, OutOfTime, ScorerRun
from bowling.testing.answers import Answer, NoScore, answer, has_hung
from bowling.testing.calls import defined, names_used, tool_imports
from bowling.testing.fixed_games import aims_of, bowl, size
from bowling.testing.mistakes import HIDING, SCORING, VALIDATION, Mistake
from bowling.testing.textbook import error_of
from bowling.testing.vocabulary import split_game
from bowling.watching.ownership import Place
from bowling.watching.tracer import lines_run

MOST_LINES_SHOWN = 20
GAMES, FEWEST_RIGHT = 150, 20  # We trace so many wrong games, and as many right ones.
MOST_OF_THE_WRONG, FEW_OF_THE_RIGHT = 0.9, 0.4


def smallest(run: ScorerRun, found: Answered, answered: Container[Rolls]) -> Answered:
    """Try the smaller covering games, then move to a smaller neighbour until none is wrong."""
    covering = run.exam.covering
    smaller = covering[: bisect_left(covering, size(found[0]), key=size)]
    found = run.first_wrong([rolls for rolls in smaller if rolls not in answered]) or found
    while neighbour := run.first_wrong(smaller_games(found[0], run.exam.rules)):
        found = neighbour
    return found


def smaller_games(rolls: Rolls, rules: Rules) -> list[Rolls]:
    """The games with one ball lowered, a run of balls missed, or all the frames moved on."""
    aims = aims_of(rolls, rules)
    lowered = (
        [*aims[:n], pins, *aims[n + 1 :]] for n, aim in enumerate(aims) for pins in range(aim)
    )
    runs = combinations(range(len(aims) + 1), 2)
    missed = (aims[:first] + [0] * (end - first) + aims[end:] for first, end in runs)
    games = (bowl(one, rules) for one in [*lowered, *missed, [0] * rules.balls + aims])
    return sorted({game for game in games if size(game) < size(rolls)}, key=size)


def frame_to_blame(run: ScorerRun, found: Answered) -> int | None:
    """A frame, only where the total cannot have gone wrong in any other.

    Points that are too many may have been added to any frame. Points that are missing can be
    placed if one frame has all the pins, or if a spare lacks its bonus while the frame after it is
    seen to count. After a strike we cannot tell a lost bonus from a lost frame.
    """
    (rolls, given), rules = found, run.exam.rules
    scoring = [(at, pins) for at, pins in with_positions(rolls, rules) if pins]
    if not scoring or not isinstance(given, int) or not 0 <= given < run.exam.score_of(rolls):
        return None
    number, (last, last_pins) = scoring[0][0].frame, scoring[-1]
    if last.frame == number:
        return number
    frame, lost = split_game(rolls, rules).frames[number - 1], run.exam.score_of(rolls) - given
    is_bonus_ball = (last.frame, last.ball) == (number + 1, 1) and last_pins + 1 < rules.pins
    if not (isinstance(frame, Spare) and is_bonus_ball and frame.bonus == (lost,)):
        return None
    aims = aims_of(rolls, rules)
    aims[rules.balls * number + 1] = 1  # One more pin, with a ball that the spare does not borrow.
    with suppress(OutOfTime):
        ((_, then),) = run.all_answers([bowl(aims, rules)])
        return number if then == given + 1 else None
    return None


class Indexed(list[int]):
    """Rolls for which a slice past the end is an error, as an index past the end is.

    One student writes `sum(rolls[1:3])` and another `rolls[1] + rolls[2]`. With the same mistake,
    one gets a wrong number where the other gets an `IndexError`. This lets us recognise both.
    """

    def __getitem__(self, place: Any) -> Any:
        if not isinstance(place, slice):
            return super().__getitem__(place)
        if (place.stop or 0) > len(self):
            raise IndexError("list index out of range")
        return Indexed(super().__getitem__(place))


def hiding_mistake(given: Answer) -> Mistake | None:
    """Many scorers raise on every game, so this is told by its object and not by its answers."""
    return HIDING if isinstance(given, NoScore) and given.hides_a_method else None


def scoring_mistake(run: ScorerRun, wrong_on: Rolls) -> Mistake | None:
    """The mistake of a scorer that gets a legal game wrong."""
    exam, known = run.exam, [mistake for mistake in SCORING if mistake is not HIDING]
    games = [wrong_on, *(m.smallest for m in known), *exam.random, *exam.covering[::100]]
    return first_to_agree(run, known, games, lambda one, other: one == other)


def validation_mistake(run: ScorerRun, wrong_on: Rolls) -> Mistake | None:
    """The mistake of a scorer that accepts a bad game. The number that it gives is no matter."""
    games = filter(has_one_right_refusal, filter(run.scorer.takes, run.exam.bad))
    return first_to_agree(run, VALIDATION, [wrong_on, *games], lambda one, other: True)


def has_one_right_refusal(rolls: Rolls) -> bool:
    """After a bad ball early in the last frame, scorers rightly differ on whether more are due."""
    match error_of(rolls):
        case NotAPinCount(frame, ball) | NotEnoughPinsLeft(frame, ball):
            return frame < TEN_PIN.frames or ball > TEN_PIN.balls
    return True


def first_to_agree(
    run: ScorerRun,
    known: Sequence[Mistake],
    games: Sequence[Rolls],
    same: Callable[[int, int], bool],
) -> Mistake | None:
    def agrees(scorer: Callable[..., int], rolls: Rolls, actual: Answer) -> bool:
        if isinstance(actual, NoScore):
            return not has_hung(actual) and isinstance(answer(scorer, Indexed(rolls)), NoScore)
        theirs = answer(scorer, rolls)
        return not isinstance(theirs, NoScore) and same(actual, theirs)

    left = [(one, scorer) for one in known for scorer in (one.scorer, *one.look_alikes)]
    for found in run.all_answers(games):
        left = [(one, scorer) for one, scorer in left if agrees(scorer, *found)]
        if not left:
            return None
    return left[0][0]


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
    counts = {one: (in_wrong[one], in_right.get(one, 0)) for one in in_wrong}
    tied = sorted(one for one in counts if counts[one] == counts[place] and one.file == place.file)
    return tied[0], sentence(tied, *counts[place])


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


def sentence(places: list[Place], in_wrong: float, in_right: float) -> str:
    """Where the same games run several lines, we cannot tell which of them is to blame."""
    wrong = f"{int(100 * in_wrong)}% of the wrong games that I tried run"
    wrong = "Every wrong game that I tried runs" if in_wrong == 1 else wrong
    right = f"{in_right:.0%}" if in_right else "none"
    where, code = place_in_words(places[0])
    if len(places) > 1:
        block = (f"{one.line:4}  {place_in_words(one)[1]}" for one in places[:MOST_LINES_SHOWN])
        counts = f"{wrong} these {len(places)} lines of {where}, and {right} of the right ones:"
        return "\n".join([counts, *block])
    counts = f"{wrong} line {places[0].line} of {where}, and {right} of the right ones"
    return f"{counts}: {code}" if code else f"{counts}."


def place_in_words(place: Place) -> tuple[str, str]:
    """The file and the code. A notebook gives each cell a name that would mean nothing."""
    is_a_cell = "ipykernel" in place.file or place.file.startswith("<")
    code = printable(linecache.getline(place.file, place.line))[:200]
    return "its cell" if is_a_cell else printable(PurePath(place.file).name), code


def failing_test(run: ScorerRun, lines: list[str], expected: int | None) -> str:
    """The last line should give `expected` or, with None, the game should be refused."""
    *steps, total = lines
    if expected is None:
        refusing = "\n".join([*steps, f"assert {total} is not None"])
        body = ["try:", indent(refusing, "    "), "except Exception:", "    return"]
        body.append('raise AssertionError("This game must be refused.")')
    else:
        body = [*steps, f"assert {total} == {expected}"]
    test = "def test_this_game():\n" + indent("\n".join(body), "    ")
    outcome = run.run_alone(defined(test, "test_this_game", run.scorer.namespace))
    if not isinstance(outcome, NoScore) or outcome.raised is None:
        return ""
    used = [lines for name, lines in run.scorer.imports.items() if name in names_used(test)]
    imports = dict.fromkeys([*tool_imports(test), *(line for lines in used for line in lines)])
    return "\n\n".join(filter(None, ["\n".join(imports), test]))
