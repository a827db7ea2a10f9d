"""One ball as one mark, in any spelling. What a mark means depends on where the game stands."""

import re
import string
from functools import lru_cache

from bowling.core.limits import ALLOWED
from bowling.core.position import Position
from bowling.core.replay import position_after
from bowling.core.rules import Rolls, Rules
from bowling.core.validation import validate
from bowling.errors import BadNotation, BowlingError, NotAPinCount
from bowling.errors.quoting import brief

MISSES = {"-": 0, "0": 0, "G": 0, "F": 0}
PLAIN_MARKS = {str(pins): pins for pins in ALLOWED["pins"]} | MISSES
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


def counts(rules: Rules) -> dict[str, int]:
    """The marks that are plain numbers."""
    return {str(pins): pins for pins in range(rules.pins + 1)}


def clearing_mark(at: Position) -> str:
    """The mark for a ball that clears the rack. Only a second ball makes a spare."""
    return "/" if len(at.rack) == 1 else "X"


def mark_for(at: Position, pins: int, rules: Rules) -> str:
    """The mark that a bowler writes for this ball.

    A third ball earns no bonus, so it is written as a number unless it takes a full rack.
    """
    is_spare = pins == at.standing and len(at.rack) == 1
    return clearing_mark(at) if is_spare or pins == rules.pins else str(pins or "-")


@lru_cache(maxsize=16_384)
def pins_for(at: Position, mark: str) -> int | None:
    """The pins that a mark stands for, or None if it cannot be the next ball."""
    pins = at.standing if mark == clearing_mark(at) else PLAIN_MARKS.get(mark)
    return pins if pins in at.legal else None


def error_of_mark(rolls: Rolls, mark: str, rules: Rules) -> BowlingError:
    """The reason that `mark` cannot be the next ball after `rolls`."""
    at = position_after(rolls, rules)
    if at.is_over or re.fullmatch(r"-?[1-9][0-9]{0,8}", mark):
        return validate((*rolls, mark if at.is_over else int(mark)), rules).failure()
    if re.fullmatch(r"[-+]?[0-9.]*[0-9]", mark):
        return NotAPinCount(at.frame, at.ball, brief(mark), at.standing, rolls=rolls, rules=rules)
    if mark == "X":
        problem = "a strike needs a fresh rack"
    elif mark == "/" and at.rack:
        problem = "only a second ball makes a spare"
    elif mark == "/":
        problem = "a spare needs a ball before it on the same rack"
    else:
        problem = f"{brief(mark)} is not a mark"
    advice = f"Write 0 to {at.standing}, - or {clearing_mark(at)}."
    return error_at(rolls, f"{problem}. {advice}", rules)


def error_at(rolls: Rolls, problem: str, rules: Rules) -> BadNotation:
    """An error in what is written for the next ball after `rolls`."""
    at = position_after(rolls, rules)
    reason = f"Frame {at.frame}, ball {at.ball}: {problem}"
    return BadNotation(reason, frame=at.frame, ball=at.ball, rolls=rolls, rules=rules)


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
