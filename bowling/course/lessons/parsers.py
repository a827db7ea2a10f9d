"""11. Parser combinators. Where a parser must fail, its reason may be anything."""

from collections.abc import Callable, Iterator
from itertools import product
from typing import Any

from bowling.core.rules import Rolls
from bowling.course.asking import holds
from bowling.course.comparing import ComparedExercise, Typed, each
from bowling.course.inputs import the_rolls, whole_games
from bowling.notation.writer import notate

MARKS = "-123456789/X"


def texts(letters: str, longest: int) -> list[str]:
    return [
        "".join(one) for length in range(longest + 1) for one in product(letters, repeat=length)
    ]


spare = ComparedExercise(
    each(lambda: [*texts(MARKS, 2), *(f"{mark}/{rest}" for mark in MARKS for rest in ("X", "7/"))]),
    "Read the pins, and then the / from the text that they leave. The second ball follows.",
    any_reason=True,
)


WORDS = [Typed("word('X')"), Typed("word('-')"), Typed("word('XX')")]


either = ComparedExercise(
    lambda: ((*two, text) for text in texts("X-", 3) for two in product(WORDS, repeat=2)),
    "Return a function of the text. Only if the first fails does the second get the same text.",
    written="{name}({0}, {1})({2})",
    any_reason=True,
)


def twice_over(answer: Callable[..., Any], count: int, parser: Any, text: str) -> Any:
    """A parser that keeps its values in a list from one text to the next is wrong."""
    made = answer(count, parser)
    made(text)
    return made(text)


repeated = ComparedExercise(
    lambda: product(range(4), [WORDS[0], Typed("pins")], texts("X-7", 3)),
    "Zero times reads nothing, and gives (). Each parser gets the text that the one before left.",
    ask=twice_over,
    written="{name}({0}, {1})({2})",
    any_reason=True,
)


def writers_and_readers() -> Iterator[tuple[Typed, Typed, Rolls]]:
    """`tempting` reads only some games, so it gives both a `Success` and a `Failure`."""
    pairs = [
        ("write", "tempting"),
        ("write", "lambda text: tempting(text).map(lambda rolls: tuple(sorted(rolls)))"),
        ("lambda rolls: write(rolls).replace('X', '9-')", "tempting"),
    ]
    for rolls in whole_games()[::12]:
        yield from ((Typed(writer), Typed(reader), rolls) for writer, reader in pairs)


round_trips = ComparedExercise(
    writers_and_readers,
    "`read` gives a Result. It must be a Success, and hold the very rolls that you began with.",
    ask=holds,
    game_in=the_rolls,
)


def good_and_bad_lines() -> list[str]:
    """Every kind of last frame, good or bad, and real games with a mark too few or too many."""
    last_frames = ["--" * 9 + last for last in [*texts("-37/X", 3), "XXXX", "X3/3", "3/33"]]
    bowled = [notate(rolls).unwrap().replace(" ", "") for rolls in whole_games()[::16]]
    damaged = [other for line in bowled for other in (line[1:], f"X{line}", f"74{line[2:]}")]
    return ["", *last_frames, *bowled, *damaged]


whole_game = ComparedExercise(
    each(good_and_bad_lines),
    "Nine frames, and then a last frame with its fill balls. After that, no text may be left.",
    any_reason=True,
)
