"""The checks of the course's exercises. `check(answer)` finds the right one by the answer's name.

The right values come from the package, or from examples worked out beforehand.
"""

from itertools import groupby, pairwise, product

from property_checks import JUDGES, not_yet
from returns.result import Failure, Success

from bowling import Open, Strike, max_score, parse, running_totals, score, score_line, split_frames
from bowling.explore import games_per_score
from bowling.learn import Exercise, explain
from bowling.testing import MISTAKES

STARTS = [
    rolls
    for rolls in sorted(product(range(11), repeat=3), key=sum)
    if running_totals(rolls).value_or(None)
]
GAMES = sorted(
    {(0,) * 20, (10,) * 12, parse("X 7/ 9- X -8 8/ -6 X X X81").unwrap()}
    | {mistake.smallest for mistake in MISTAKES if score(mistake.smallest).value_or(None)},
    key=lambda rolls: (sum(rolls), rolls),
)
SHORT = [(), (0,), (3,), (0, 0), (3, 4), (3, 0, 0), (10, 3, 4), (0, 10, 10), (7, 3, 10, 3, 4)]
FRAMES = [
    split_frames(parse(line).unwrap()).unwrap() for line in ["", "34", "X 34", "X X 7/ 9- X 12"]
]
FRAMES += [split_frames(rolls).unwrap() for rolls in GAMES]
LINES = ["-" * 20, "X" * 12, "X 7/", "56"]


def exercise(hint, inputs, wanted):
    """An exercise for a function of one argument."""
    return Exercise([((one,), wanted(one)) for one in inputs], hint)


def table(hint, examples):
    return exercise(hint, examples, examples.get)


def strike_runs(frames):
    return [len(list(run)) for kind, run in groupby(frames, type) if kind is Strike]


def best_so_far(rolls):
    return [max_score(rolls[:n]).unwrap() for n in range(len(rolls) + 1)]


def borrows_nothing(rolls):
    return 2, rolls[0] + rolls[1]


def borrows_one_ball(rolls):
    return 1, rolls[0] + rolls[1]


def borrows_a_later_ball(rolls):
    return 1, rolls[0] + rolls[2]


EXERCISES = {
    # 1. A tour
    "kind": exercise(
        "A 10 and then a 0 add up to ten as well. Which question must you ask first?",
        STARTS, lambda rolls: explain(rolls).unwrap()[0].kind),
    "earns": exercise(
        "A strike borrows two balls, a spare one, and an open frame none.",
        STARTS, lambda rolls: running_totals(rolls).unwrap()[0]),
    "bonus_points": exercise(
        "Take the score out of its Success. How many pins fell in all?",
        GAMES, lambda rolls: score(rolls).unwrap() - sum(rolls)),
    "can_beat": Exercise(
        [(((), 299), True), (((), 300), False), (((9, 0), 278), True), (((9, 0), 279), False)],
        "Which function gives the best score still possible? A tie is not enough."),
    # 2. Recursion
    "misses": exercise(
        "What is the answer for no rolls? And the rest must be counted, miss or no miss.",
        SHORT, lambda rolls: rolls.count(0)),
    "frames": exercise(
        "Return a tuple of tuples. The rest begins after the first frame, whatever its size.",
        SHORT, lambda rolls: tuple(frame.own for frame in explain(rolls).unwrap())),
    "mended": exercise(
        "Stop when no frames are left, even if some rolls are.",
        GAMES, lambda rolls: score(rolls).unwrap()),
    "running": exercise(
        "The next call's so_far is this frame's total.",
        GAMES, lambda rolls: running_totals(rolls).unwrap()),
    # 3. Folds and pipelines
    "strikes": exercise(
        "Give reduce a start, and let the step return a count for every kind of frame.",
        FRAMES, lambda frames: sum(strike_runs(frames))),
    "longest_run": exercise(
        "The run that you are in can end. The longest so far must outlive it.",
        FRAMES, lambda frames: max(strike_runs(frames), default=0)),
    "left_standing": exercise(
        "Keep the open frames, turn each into the pins that did not fall, and add up.",
        FRAMES, lambda frames: sum(10 - f.first - f.second for f in frames if isinstance(f, Open))),
    "costs": exercise(
        "Compare each game of the history with the one just before it. Return a tuple.",
        SHORT, lambda rolls: tuple(a - b for a, b in pairwise(best_so_far(rolls)))),
    # 4. Errors as values
    "average": table(
        "Both cases return a Result.",
        {(): Failure("no games"), (0,): Success(0), (100, 151): Success(125.5)}),
    "with_handicap": Exercise(
        [((line, 20), score_line(line).map((20).__add__)) for line in LINES],
        "Scoring can fail, and adding cannot. Which takes map, and which bind?"),
    "on_the_board": table(
        "Patterns can nest: a Failure can hold a GameIncomplete with a so_far.",
        {(): 0, (3, 4): 7, (5, 6): None, (0,) * 20: 0, (10,) * 12: 300}),
    "good_scores": table(
        "A Failure is truthy, and a score of 0 is not.",
        {(): [], ("56",): [], (LINES[0],): [0], tuple(LINES): [0, 300]}),
    # 6. Every game there is
    "open_games": Exercise(
        [((0, 0), 1), ((0, 1), 0), ((1, 0), 1), ((1, 1), 2), ((1, 9), 10), ((1, 10), 0),
         ((2, 2), 10), ((10, 9), games_per_score()[9]), ((10, 90), 10**10)],
        "Try every pair of balls for one frame. Two pairs with the same sum are two ways."),
    "games_reaching": Exercise(
        [(((5, 3, 1), 0), 9), (((5, 3, 1), 2), 1), ((games_per_score(), 291), 10)],
        "A game that scores exactly the target counts too."),
    "chance_to_win": Exercise(
        [(([(1, 1.0)], [(0, 1.0)]), 1), (([(1, 1.0)], [(1, 1.0)]), 0),
         (([(1, 0.5), (3, 0.5)], [(0, 0.25), (2, 0.5), (3, 0.25)]), 0.5)],
        "The chance of a pair of scores is the product of their chances. A tie is not a win."),
    # 7. Changing the rules
    "current_frame": table(
        "Return (size, points). No ball of a later frame matters.",
        {(0, 0): (2, 0), (3, 4, 1): (2, 7), (10,): (1, 30), (0, 10, 1): (2, 10),
         (7, 3, 1): (2, 17), (10, 0, 1): (1, 30)}),
    "as_strikes": table(
        "A 9 is a strike only as the first ball at a rack. Step over a whole rack at a time.",
        {(): (), (8,): (8,), (9,): (10,), (0, 9): (0, 9), (10, 9): (10, 10),
         (1, 9, 9): (1, 9, 10), (9, 0, 9, 9): (10, 0, 9, 10)}),
    "no_tap": table(
        "Change the balls first, and then ask the ten-pin rule. Is exercise 2 done?",
        {(0, 0): (2, 0), (0, 9, 1): (2, 9), (9, 0, 0): (1, 10), (9, 0, 9): (1, 19),
         (1, 9, 9): (2, 20), (9, 9, 9): (1, 30)}),
    "candlepin": table(
        "Only a frame that is still open after two balls has a third.",
        {(0, 0, 0): (3, 0), (1, 2, 3): (3, 6), (3, 3, 4, 1): (3, 10), (7, 3, 1): (2, 11),
         (10, 0, 1): (1, 11), (10, 10, 10): (1, 30)}),
    "never_waits": Exercise(
        [((borrows_nothing, (1, 2, 3)), True), ((borrows_one_ball, (1, 0, 3)), True),
         ((borrows_one_ball, (1, 2, 3)), False), ((borrows_a_later_ball, (1, 0, 3)), False)],
        "Keep the frame's own balls, put two misses after them, and ask the rule again."),
}  # fmt: skip


def check(answer):
    """Say whether an answer is right and, if not, give the smallest failing example and a hint."""
    name = getattr(answer, "__name__", None)
    if name in EXERCISES:
        return EXERCISES[name].check(answer)
    if name not in JUDGES:
        return not_yet(f"No exercise is called {name}.", "Keep the function's name as it was.")
    judge, arguments = JUDGES[name]
    try:
        blank = Exercise([(arguments, None)], "").check(answer)
        return blank if blank.status == "not attempted" else judge(answer)
    except Exception as error:
        return not_yet(f"It raised {type(error).__name__}: {error}", "Call it by itself to see.")
