"""11. Parser combinators. Where a parser must fail, its reason may be anything."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import product
from typing import Any

from returns.result import Failure, Result, Success

from bowling.core.rules import Rolls
from bowling.core.scoring import score
from bowling.course.comparing import each, exercise, holds
from bowling.course.inputs import the_rolls, whole_games
from bowling.learn.demands import without_the_package
from bowling.learn.values import agree
from bowling.notation.parser import parse
from bowling.notation.writer import notate

MARKS = "-123456789/X"
FAILS = Failure("any reason")
Parsed = Result[tuple[Any, str], str]


def agree_or_both_fail(got: Any, wanted: Any) -> bool:
    return isinstance(got, Failure) if wanted == FAILS else agree(got, wanted)


@dataclass(frozen=True, repr=False)
class Word:
    """The notebook's `word`, in a form that can show itself in a failing example."""

    wanted: str

    def __call__(self, text: str) -> Parsed:
        is_there = text.startswith(self.wanted)
        return Success((self.wanted, text[len(self.wanted) :])) if is_there else FAILS

    def __repr__(self) -> str:
        return f"word({self.wanted!r})"


def texts(letters: str, longest: int) -> list[str]:
    return [
        "".join(one) for length in range(longest + 1) for one in product(letters, repeat=length)
    ]


@exercise(
    each(lambda: [*texts(MARKS, 2), *(f"{mark}/{rest}" for mark in MARKS for rest in ("X", "7/"))]),
    "Read the pins, and then the / from the text that they leave. The second ball follows.",
    demands=[without_the_package],
    same=agree_or_both_fail,
)
def spare(text: str) -> Parsed:
    if text[1:2] != "/" or text[0] in "/X":
        return FAILS
    return Success((parse(text[:2]).unwrap(), text[2:]))


WORDS = [Word("X"), Word("-"), Word("XX")]


@exercise(
    lambda: ((*two, text) for text in texts("X-", 3) for two in product(WORDS, repeat=2)),
    "Return a function of the text. Only if the first fails does the second get the same text.",
    ask=lambda answer, first, second, text: answer(first, second)(text),
    written="{name}({0}, {1})({2})",
    same=agree_or_both_fail,
)
def either(first: Word, second: Word, text: str) -> Parsed:
    return first(text).lash(lambda _: second(text))


@dataclass(frozen=True, repr=False)
class AnyMark:
    """Its values differ, so their order shows."""

    def __call__(self, text: str) -> Parsed:
        return Success((text[0], text[1:])) if text else FAILS

    def __repr__(self) -> str:
        return "any_mark"


def twice_over(answer: Callable[..., Any], count: int, parser: Any, text: str) -> Any:
    """A parser that keeps its values in a list from one text to the next is wrong."""
    made = answer(count, parser)
    made(text)
    return made(text)


@exercise(
    lambda: product(range(4), [Word("X"), AnyMark()], texts("X-", 4)),
    "Zero times reads nothing, and gives (). Each parser gets the text that the one before left.",
    ask=twice_over,
    written="{name}({0}, {1})({2})",
    same=agree_or_both_fail,
)
def repeated(count: int, parser: Word | AnyMark, text: str) -> Parsed:
    marks = text[:count]
    fits = len(marks) == count and all(parser(mark) != FAILS for mark in marks)
    return Success((tuple(marks), text[count:])) if fits else FAILS


def write(rolls: Rolls) -> str:
    return notate(rolls).unwrap().replace(" ", "")


def read(text: str) -> Result[Rolls, str]:
    """Strictly: only the line of a finished game, just as `write` gives it."""
    rolls = parse(text).bind(lambda rolls: score(rolls).map(lambda _: rolls)).value_or(None)
    return Success(rolls) if rolls and write(rolls) == text else FAILS


def read_and_sort(text: str) -> Result[Rolls, str]:
    return read(text).map(lambda rolls: tuple(sorted(rolls)))


def read_no_strikes(text: str) -> Result[Rolls, str]:
    return FAILS if "X" in text else read(text)


def write_no_strikes(rolls: Rolls) -> str:
    return write(rolls).replace("X", "9-")


def writers_and_readers() -> Iterator[tuple[Any, Any, Rolls]]:
    pairs = [
        (write, read),
        (write, read_and_sort),
        (write, read_no_strikes),
        (write_no_strikes, read),
    ]
    return ((*pair, rolls) for rolls in whole_games()[::12] for pair in pairs)


@exercise(
    writers_and_readers,
    "`read` gives a Result. It must be a Success, and hold the very rolls that you began with.",
    ask=holds,
    game_in=the_rolls,
)
def round_trips(write: Callable[[Rolls], str], read: Callable[[str], Any], rolls: Rolls) -> bool:
    return bool(read(write(rolls)) == Success(rolls))


def good_and_bad_lines() -> list[str]:
    """Every kind of last frame, good or bad, and real games with a mark too few or too many."""
    last_frames = ["--" * 9 + last for last in [*texts("-37/X", 3), "XXXX", "X3/3", "3/33"]]
    bowled = [write(rolls) for rolls in whole_games()[::16]]
    damaged = [other for line in bowled for other in (line[1:], f"X{line}", f"74{line[2:]}")]
    return ["", *last_frames, *bowled, *damaged]


@exercise(
    each(good_and_bad_lines),
    "Nine frames, and then a last frame with its fill balls. After that, no text may be left.",
    demands=[without_the_package],
    same=agree_or_both_fail,
)
def whole_game(text: str) -> Result[Rolls, str]:
    return read(text)
