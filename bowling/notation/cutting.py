"""Where one ball ends and the next begins. In ten-pin, all the doubt is about "10"."""

import re

from bowling.core.rules import Rules
from bowling.notation.gaps import SEPARATORS
from bowling.notation.marks import counts
from bowling.notation.spelling import SKIP, needs_two_digits

Cut = re.Pattern[str]  # What one ball looks like.

SIGN = f"[^{re.escape(SEPARATORS)}]"
WORD = re.compile(f"({SIGN}+)")
CHARACTER = re.compile(f"({SIGN})")
CHARACTER_OR_TEN = re.compile(f"(10|{SIGN})")
CHARACTER_OR_NUMBER = re.compile(f"([0-9]+|{SIGN})")

NUMBER = re.compile(r"[-+]?[0-9]+(\.[0-9]+)?")
ZERO_FOR_A_MISS = re.compile(r"(?<![1X])0|X0[0-9/]")  # Not the 0 of 10, nor one that pads an X.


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
