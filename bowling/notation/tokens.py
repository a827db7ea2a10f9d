"""Where one ball ends and the next begins, and what the gap between them says about frames.

In ten-pin, all the doubt is about "10".
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from bowling.core.rules import Rules
from bowling.notation.marks import SKIP, counts, needs_two_digits

Cut = re.Pattern[str]  # What one ball looks like.

KINDS = {"bracket": "[]()", "bar": "|", "semicolon": ";", "comma": ",", "tab": "\t", "space": " "}
SEPARATORS = "".join(KINDS.values()) + SKIP

SIGN = f"[^{re.escape(SEPARATORS)}]"
WORD = re.compile(f"({SIGN}+)")
CHARACTER = re.compile(f"({SIGN})")
CHARACTER_OR_TEN = re.compile(f"(10|{SIGN})")
CHARACTER_OR_NUMBER = re.compile(f"([0-9]+|{SIGN})")

NUMBER = re.compile(r"[-+]?[0-9]+(\.[0-9]+)?")
ZERO_FOR_A_MISS = re.compile(r"(?<![1X])0|X0[0-9/]")  # Not the 0 of 10, nor one that pads an X.
HOLE = re.compile(r"([,;|\t]) *\1|\[ *\]")  # An empty place, as in "5,,3".
Breaks = Sequence[bool]  # For each gap: is a frame said to end here?


def ways_to_cut(plain: str, rules: Rules) -> list[Cut]:
    """What one ball may look like in this line, which is in plain spelling."""
    words = WORD.findall(plain.replace(SKIP, ""))
    if is_pin_counts(words, rules):
        return [WORD]  # So a stray 11 or -1 is an error, and not a frame.
    if needs_two_digits(rules):
        return [CHARACTER_OR_NUMBER]
    if "10" not in plain or "10" not in counts(rules):
        return [CHARACTER]
    others = [word for word in words[:-1] if word not in ("X", "10")]
    is_ball_by_ball = others and all(len(word) == 1 for word in others)
    if "X" in plain and ZERO_FOR_A_MISS.search(plain) and not is_ball_by_ball:
        return [CHARACTER]  # This writer has X for a strike and 0 for a miss.
    return [CHARACTER, CHARACTER_OR_TEN]


def is_pin_counts(words: list[str], rules: Rules) -> bool:
    """Are all the words numbers, and most of them one ball?

    A no-tap strike gives no hint, because it is a whole frame as well as a count.
    """
    if not all(map(NUMBER.fullmatch, words)):
        return False
    balls = counts(rules)
    no_taps = range(rules.no_tap or rules.pins, rules.pins)
    hints = [word in balls for word in words if balls.get(word) not in no_taps]
    return 2 * sum(hints) > len(hints)


@lru_cache(maxsize=256)
def kind_of(gap: str) -> str:
    """The strongest separator in a gap, or "" where two balls run together."""
    return next((kind for kind, signs in KINDS.items() if set(signs) & set(gap)), "")


def frame_breaks(marks: Sequence[str], gaps: Sequence[str]) -> list[Breaks]:
    """The ways in which the gaps may divide the marks into frames: none, for a flat list.

    Brackets are always frames. Otherwise one kind of gap says nothing about frames, and where
    there are several, one of them, or all of them, must be the ends of frames.

    >>> frame_breaks(["9", "-", "X"], ["", " "])
    [[False, True]]
    >>> frame_breaks(["9", "-", "X"], [",", ","])
    []
    """
    kinds = list(map(kind_of, gaps))
    used = set(kinds)
    if "bracket" in used:
        return [[kind == "bracket" for kind in kinds]]
    if len(used) < 2:
        return wide_gaps(marks, gaps)
    ways: list[Breaks] = [[kind == one for kind in kinds] for one in KINDS if one in used]
    return ways if len(ways) == 1 else [*ways, list(map(bool, kinds))]


def wide_gaps(marks: Sequence[str], gaps: Sequence[str]) -> list[Breaks]:
    """Frames shown by spacing alone, as in "9 1   0 10   10".

    A few wide gaps are typing slips. Gaps that are narrow only beside two digits are columns.
    """
    if len(set(gaps)) < 2:
        return []
    widths = [len(gap) - len(gap.rstrip(" ")) for gap in gaps]
    narrowest = min(widths)
    wide = [width > narrowest for width in widths]
    in_columns = all(
        is_wide or max(map(len, marks[n : n + 2])) > 1 for n, is_wide in enumerate(wide)
    )
    return [wide] if sum(wide) >= 5 and not in_columns else []
