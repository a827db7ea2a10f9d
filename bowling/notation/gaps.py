"""What the space between two balls says about frames."""

import re
from collections.abc import Sequence
from functools import lru_cache

from bowling.notation.spelling import SKIP

KINDS = {"bracket": "[]()", "bar": "|", "semicolon": ";", "comma": ",", "tab": "\t", "space": " "}
SEPARATORS = "".join(KINDS.values()) + SKIP
HOLE = re.compile(r"([,;|\t]) *\1|\[ *\]")  # An empty place, as in "5,,3".

Breaks = Sequence[bool]  # For each gap: is a frame said to end here?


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
