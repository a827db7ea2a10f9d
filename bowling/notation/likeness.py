"""Is this text meant to be a game? These judge by the look, so a game with a slip counts too."""

import re
from itertools import groupby, takewhile

from returns.pipeline import is_successful

from bowling.core.rules import Rules
from bowling.notation.marks import is_name, respell
from bowling.notation.parser import score_line
from bowling.notation.tokens import SEPARATORS

MARKS = re.compile(r"[-0-9XFG/?]+")
WORD = re.compile(r"[^\s,;|\[]+")
LONGEST_DATE = len("2026-03-01")

NO_GAME = re.compile(  # Dates, times and years.
    r"(?<![-\w/])(\d{1,4}([-/.])\d\d?\2\d{2,4}|\d\d?:\d\d\S*|(19|20)\d\d([-/]\d{2,4})?)(?![-\w/])"
    r"|^[\s\"]*(?!-{20}(?!-))-+[\s\",;]*$"  # A ruled line, unless it is a gutter game.
)
STRIKE_OR_SPARE = re.compile(r"(?<![^\s,;|:\"])(X+|[-0-9]/)(?![^\s,;|\"])")
WITHOUT_GAPS = str.maketrans("", "", SEPARATORS)
MARK, IN_A_ROW = "[-0-9XFG/]", 9
NEARLY_A_GAME = re.compile(  # So many marks, with one character of any kind among them.
    "|".join(f"{MARK}{{{n}}}.{MARK}{{{IN_A_ROW - n}}}" for n in range(IN_A_ROW + 1))
)


def is_only_marks(game: str) -> bool:
    """Is all of this marks, good or bad, and not the date or the number in a title?

    >>> [is_only_marks(text) for text in ("X 7/", "7 2", "2026-03-01", "Week 3")]
    [True, True, False, False]
    """
    words = MARKS.findall(respell(game))
    short = [word for word in words if len(word) <= 3]
    has_mark = any("X" in word or word.endswith("/") for word in words)
    is_mostly_marks = 2 * len("".join(words)) > len("".join(WORD.findall(game.replace('"', ""))))
    return is_mostly_marks and (has_mark or len(short) > 1 or max(map(len, words)) > LONGEST_DATE)


def has_marks_somewhere(text: str) -> bool:
    """Is there a game anywhere in it: nine marks of ten in a row, or two strikes or spares?

    >>> texts = ["Ann XXXXXoXXXXXX !", "Ann: X 7/", "2026-03-01 18:30"]
    >>> [has_marks_somewhere(text) for text in texts]
    [True, True, False]
    """
    plain = NO_GAME.sub("!!", respell(text))
    is_long = NEARLY_A_GAME.search(plain.translate(WITHOUT_GAPS))
    return bool(is_long) or len(STRIKE_OR_SPARE.findall(plain)) > 1


def name_hides_a_game(name: str, rules: Rules) -> bool:
    """Has this name swallowed somebody's game?

    >>> [name_hides_a_game(name, Rules()) for name in ("Ann: X 7/ Bo", "XXXXXXXXXXXX Bo", "Bo 2")]
    [True, True, False]
    """
    if len(name) < rules.frames and ":" not in name:
        return False
    first, *later = name.split(":")
    runs = between_names(first.split())
    starts = (" ".join(takewhile(lambda word: not is_name(word), part.split())) for part in later)
    is_whole = any(is_successful(score_line(run, rules=rules)) for run in runs)
    return is_whole or any(map(is_only_marks, starts))


def has_a_second_game(line: str, rules: Rules) -> bool:
    """Is this a whole game, then a name, and then another game?

    >>> [has_a_second_game("X" * 12 + more, Rules()) for more in (" Bo X 7/", " well done")]
    [True, False]
    """
    first, *later = between_names(WORD.findall(line)) or [""]
    return any(map(has_marks_somewhere, later)) and is_successful(score_line(first, rules=rules))


def between_names(words: list[str]) -> list[str]:
    return [" ".join(run) for is_a_name, run in groupby(words, is_name) if not is_a_name]
