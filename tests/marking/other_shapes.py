"""Every mistake of the catalogue again, in code that shares nothing with the catalogue's.

There the wrong scorers slice a list or correct a right total. Here they walk an index, keep lists
of frames, or check each ball as it is rolled, as students' scorers do.
"""

import inspect
from functools import partial
from itertools import pairwise


def by_index(rolls, slip):
    """A student's own loop, which raises where a slice would run off the end quietly."""
    total = i = frame = 0
    frames = 9 if slip == "nine frames" else 10
    while i < len(rolls) if slip == "goes on until the rolls run out" else frame < frames:
        if slip == "three rolls left taken for the last frame" and i >= len(rolls) - 3:
            return total + sum(rolls[i:])
        if slip == "looks ahead past the end":
            rolls[i + 2]
        first, second = rolls[i], rolls[i + 1]
        is_spare = first + second == 10
        if first == 10 and not (is_spare and slip == "the spare test comes before the strike test"):
            total += 10 + {
                "no strike bonus": 0,
                "a strike counts one ball": second,
            }.get(slip, second + rolls[i + 2])
            i += 2 if slip == "a strike moves on two rolls" else 1
        else:
            total += first + second + (spare_bonus(rolls, i, slip) if is_spare else 0)
            if slip == "a spare seen across two frames" and frame < 9:
                total += rolls[i + 3] if second + rolls[i + 2] == 10 else 0
            i += 2
        frame += 1
    return total


def spare_bonus(rolls, i, slip):
    if slip == "no spare bonus":
        return 0
    if slip == "a spare counts its own first ball":
        return rolls[i]
    if slip == "a spare counts two balls" or (slip.startswith("0 then 10") and rolls[i + 1] == 10):
        return rolls[i + 2] + rolls[i + 3]
    return rolls[i + 2]


def by_frames(rolls, slip):
    """Lists of frames, with the tenth as a special case."""
    frames = [[]]
    for pins in rolls:
        if len(frames) < 10 and (len(frames[-1]) == 2 or frames[-1] == [10]):
            frames.append([])
        frames[-1].append(pins)
    total = sum(map(sum, frames[:9])) + last_frame(frames[9], slip)
    if slip == "only adds up the pins":
        return total
    for n, (frame, following) in enumerate(pairwise(frames)):
        if sum(frame) == 10:
            total += following[0]
        if frame == [10] and following == [10]:
            total += 0 if slip == "a double looks only one frame ahead" else frames[n + 2][0]
        elif frame == [10]:
            is_missed = slip.startswith("a strike in the ninth") or (
                slip.startswith("a double in the ninth") and following[0] == 10
            )
            total += 0 if n == 8 and is_missed else following[1]
    return total


def last_frame(balls, slip):
    extra = sum(balls) - 10 if len(balls) == 3 else 0
    if slip == "refuses 10, 10, 6 in the tenth" and extra > 10 and balls[2] != 10:
        raise ValueError("too many pins")
    if slip == "a strike in the tenth is scored again" and balls[0] == 10:
        return 2 * sum(balls)
    return sum(balls) + {"fill balls counted twice": extra, "fill balls dropped": -extra}.get(
        slip, 0
    )


class Checking:
    """A class that checks each ball as it comes, but for its one slip."""

    slip = ""

    def __init__(self):
        self.frames = [[]]

    def is_over(self):
        last = self.frames[-1]
        return len(self.frames) == 10 and len(last) >= (3 if self.has_fill(last) else 2)

    def has_fill(self, last):
        return last[:1] == [10] or sum(last[:2]) == 10

    def roll(self, pins):
        if self.slip != "checks nothing":
            self.check(self.frames[-1], pins)
        self.frames[-1].append(pins)
        if len(self.frames) < 10 and (len(self.frames[-1]) == 2 or pins == 10):
            self.frames.append([])

    def check(self, frame, pins):
        if self.is_over():
            return self.refuse_unless("accepts a ball after the end")
        is_third = len(frame) == 2
        on_rack = frame[-1] if frame and frame[-1] < 10 and (not is_third or frame[0] == 10) else 0
        if pins < 0:
            self.refuse_unless("accepts -1")
        elif pins > 10:
            is_alone = is_third and not on_rack and frame[1] != 0
            self.refuse_unless("accepts 11", *["accepts 11 as the last ball"] * is_alone)
        elif on_rack + pins > 10 and is_third:
            ends_in_ten = ["accepts fill balls of 6 then 10"] * (pins == 10)
            self.refuse_unless("accepts fill balls of 6 then 5", *ends_in_ten)
        elif on_rack + pins > 10:
            self.refuse_unless("accepts 5 then 6")

    def refuse_unless(self, *slips):
        if self.slip not in slips:
            raise ValueError("bad game")

    def score(self):
        if not self.is_over():
            self.refuse_unless("scores an unfinished game", "checks nothing")
        return by_index([pins for frame in self.frames for pins in frame] + [0] * 21, slip="")


def by_catching(rolls, slip):
    """It has no count of frames, and stops at the first IndexError."""
    total = i = 0
    try:
        while True:
            is_cleared = 10 in (rolls[i], rolls[i] + rolls[i + 1])
            total += rolls[i] + rolls[i + 1] + (rolls[i + 2] if is_cleared else 0)
            i += 1 if rolls[i] == 10 else 2
    except IndexError:
        return total


class TooStrict(Checking):
    """Its checks refuse some legal balls, or one of its attributes hides `score`."""

    def check(self, frame, pins):
        is_tenth = len(self.frames) == 10
        if self.slip == "an attribute hides a method":
            self.score = 0
        if self.slip == "refuses a gutter ball" and not pins:
            raise ValueError("no pins given")
        if self.slip == "refuses 0 then 10" and pins == 10 and len(frame) == 1 and frame != [10]:
            raise ValueError("a strike must be the first ball")
        if self.slip.startswith("refuses X") and is_tenth and frame[:1] == [10] != frame[1:] != []:
            raise ValueError("no third ball")


TOO_STRICT = ("an attribute", "refuses a gutter", "refuses 0", "refuses X")
BY_FRAMES = (
    "a strike in the tenth",
    "only adds",
    "a double",
    "a strike in the ninth",
    "fill balls",
    "refuses",
)


def scorer_with(slip):
    if slip.startswith(("accepts", "scores", "checks")):
        return type("Game", (Checking,), {"slip": slip})
    if slip.startswith(TOO_STRICT):
        return type("Game", (TooStrict,), {"slip": slip})
    if slip.startswith("stops quietly"):
        return partial(by_catching, slip=slip)
    return partial(by_frames if slip.startswith(BY_FRAMES) else by_index, slip=slip)


# Whole files. In each, `_total(rolls)` does the sum, and the rest is how a student wraps it.
AS_A_FUNCTION = "def score(rolls):\n    return _total(rolls)\n"
AS_A_CLASS = """
class Game:
    def __init__(self):
        self.rolls = []
    def roll(self, pins):
        self.rolls.append(pins)
    def score(self):
        return _total(self.rolls)
"""
WITH_OTHER_NAMES = (
    AS_A_CLASS.replace("Game", "Spiel").replace("def roll", "def wurf").replace("score", "punkte")
)
FROM_MARKS = """
def points_for(line):
    rolls = []
    for mark in line.replace(" ", ""):
        rolls.append(10 - rolls[-1] if mark == "/" else "-123456789X".index(mark))
    return _total(rolls)
"""


def submission(shape, slip=""):
    helpers = (inspect.getsource(by_index) + inspect.getsource(spare_bonus)).replace(
        "by_index", "_by_index"
    )
    total = f"def _total(rolls):\n    return _by_index(rolls, {slip!r})\n"
    return helpers.replace("spare_bonus", "_spare_bonus") + total + shape
