"""The many ways to type the same mark, brought down to one."""

import re
import string
from functools import lru_cache

from bowling.core.rules import Rules

SKIP = "\0"  # Stands where a character says nothing about the score, to keep the others in place.

CIRCLED = "①②③④⑤⑥⑦⑧⑨❶❷❸❹❺❻❼❽❾"
SAME = str.maketrans(
    {
        **dict(zip(string.ascii_lowercase, string.ascii_uppercase, strict=True)),
        **dict(zip(CIRCLED + "１２３４５６７８９", "123456789" * 3, strict=True)),
        **dict(zip("０／，｜⁄", "0/,|/", strict=True)),
        **dict.fromkeys("‐‑‒–—―−－", "-"),
        **dict.fromkeys("×✕Ｘｘ", "X"),
        **dict.fromkeys("'\"‘’“”", " "),
        **dict.fromkeys("\u200b\ufeff", SKIP),
        SKIP: "\N{REPLACEMENT CHARACTER}",
    }
)
SPLIT = re.compile(r"\(([0-9])\)")
DECORATION = re.compile(r"S(?=[0-9])|\.0+(?![^\s,;|\])])")  # The S of a split; the .0 of 7.0.
BLANK = re.compile(r"NULL|NONE|\n\s*|[^\S \t]")
NO_MARK = re.compile(r"[^-0-9XFG/.?\s,;|()\[\]]")
MARKS_BEGIN = re.compile(r"[-0-9/]\S?$|[-0-9XFG/,;|()\[\]]{4}|\S*[0-9]/")


def respell(text: str) -> str:
    """The text in plain marks. Each stays at its index, so that an error can point at it.

    >>> respell("x ⑧/ 9–")
    'X 8/ 9-'
    """
    text = SPLIT.sub(rf"{SKIP}\1{SKIP}", text.translate(SAME))
    text = DECORATION.sub(lambda found: SKIP * len(found[0]), text)
    return BLANK.sub(lambda found: " " * len(found[0]), text)


def is_split_at(text: str, index: int) -> bool:
    """Is the mark at this index written as a split?

    >>> is_split_at("(8)/", 1), is_split_at("s8", 1), is_split_at("⑧", 0), is_split_at("(8, 2)", 1)
    (True, True, True, False)
    """
    around = f" {text}"[index : index + 3].translate(SAME)
    return text[index] in CIRCLED or bool(re.match(r"\([1-9]\)|S[1-9]", around))


def needs_two_digits(rules: Rules) -> bool:
    """Can a ball that leaves pins standing have two digits? Then marks cannot run together."""
    return len(str(rules.pins - 1)) > 1


@lru_cache(maxsize=1024)
def one_mark(word: str) -> str:
    """A word that stands for one ball, in plain spelling.

    >>> one_mark(" (8) "), one_mark("7.0"), one_mark("x")
    ('8', '7', 'X')
    """
    return respell(word).replace(SKIP, "").strip()


@lru_cache(maxsize=1024)
def is_name(word: str) -> bool:
    """Does a word read as a name, rather than as marks, perhaps with a slip in them?

    >>> [is_name(word) for word in ["Ann", "Fox", "R2D2", "山田", "XX9", "9o", "X7/9-X8?"]]
    [True, True, True, True, False, False, False]
    """
    plain = respell(word).replace(SKIP, "")
    return bool(NO_MARK.search(plain)) and not MARKS_BEGIN.match(plain)
