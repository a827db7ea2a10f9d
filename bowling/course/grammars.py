"""Inputs that are made from the grammar of their data, so that no shape is forgotten.

They have each form in each place, and each form with one part missing, added or of the wrong kind.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import Any

from toolz import unique

from bowling.course.exercises import Typed
from bowling.course.games import NAMES, whole_games
from bowling.notation.writer import notate

Tree = Any  # Of notebook 13: a number, a name, or a tuple of trees.
HOLE = "_"
OPERATORS = "+-*/=<"
OPERATIONS = [(operator, HOLE, HOLE) for operator in OPERATORS]
SPECIAL_FORMS = [("if", HOLE, HOLE, HOLE), ("let", "x", HOLE, HOLE), ("let", "pins", HOLE, HOLE)]
# A test can be 0, above it or below it. "x" has a value only inside a `let`.
SMALLEST_TREES = [0, 7, "pins", "bonus", "x", ("-", 2, 5)]
BAD_TREES = [(), ("+", 1)]
PROGRAMS = ["(+ pins 10)", "(* 2 (- (+ 1 x) ()))", "((1) ((2) 3))"]


def sequences(parts: Sequence[Any], longest: int) -> list[tuple[Any, ...]]:
    return [one for length in range(longest + 1) for one in product(parts, repeat=length)]


def texts(letters: str, longest: int) -> list[str]:
    return list(map("".join, sequences(letters, longest)))


def damaged(parts: Sequence[Any], strangers: Iterable[Any]) -> Iterator[tuple[Any, ...]]:
    """The parts with one missing, with a stranger added, or with a stranger in the place of one.

    >>> ["".join(one) for one in damaged("ab", "?")]
    ['b', 'a', '?ab', '?b', 'a?b', 'a?', 'ab?']
    """
    yield from ((*parts[:place], *parts[place + 1 :]) for place in range(len(parts)))
    for stranger, place in product(strangers, range(len(parts) + 1)):
        yield (*parts[:place], stranger, *parts[place:])
        if place < len(parts):
            yield (*parts[:place], stranger, *parts[place + 1 :])


def smallest_first(many: Iterable[Any]) -> list[Any]:
    return sorted(unique(many), key=lambda one: len(repr(one)))


# 8. Trees


def brackets_of(names: tuple[str, ...]) -> list[str]:
    if len(names) == 1:
        return [repr(names[0])]
    return [
        f"Duel({left}, {right})"
        for cut in range(1, len(names))
        for left in brackets_of(names[:cut])
        for right in brackets_of(names[cut:])
    ]


def brackets() -> list[Typed]:
    """Every shape with up to five bowlers, and some with eight."""
    small = [one for count in range(1, 6) for one in brackets_of(NAMES[:count])]
    return list(map(Typed, small + brackets_of(NAMES)[::20]))


def parts_of_a_league(depth: int, widest: int) -> list[str]:
    """Every shape, with a hole for each score."""
    groups = sequences(parts_of_a_league(depth - 1, 2), widest) if depth else []
    return [HOLE, *(f"Group('A', {tuple(map(Typed, parts))})" for parts in groups)]


def leagues() -> list[Typed]:
    """Each shape, with the high game in each of its places."""
    shapes = [*parts_of_a_league(2, 3), *parts_of_a_league(3, 1), *parts_of_a_league(3, 2)[::9]]
    filled = (
        shape.replace(HOLE, "90", place).replace(HOLE, "200", 1).replace(HOLE, "100")
        for shape in shapes
        for place in range(shape.count(HOLE) or 1)
    )
    return list(map(Typed, smallest_first(["0", *filled])))


# 11. Parsers


def starts_of_lines() -> list[str]:
    return smallest_first([*texts("-123456789/X", 2), *texts("-7/X", 3), "7/7/"])


def good_and_bad_lines() -> list[str]:
    """Any marks as the first, the ninth and the last frame, and real games with one slip."""
    early = [
        f"{'--' * before}{frame}{'--' * (9 - before)}"
        for before in (0, 8)
        for frame in texts("-37/X", 2)
    ]
    last = ["--" * 9 + frame for frame in [*texts("-37/X", 3), "XXXX", "X3/3", "3/33"]]
    bowled = [notate(rolls).unwrap().replace(" ", "") for rolls in whole_games()[::32]]
    return ["", *last, *early, *bowled, *map("".join, damaged("X7/9-XXXXXXX81", "?"))]


# 13. An interpreter


def words_of(text: str) -> tuple[str, ...]:
    return tuple(text.replace("(", " ( ").replace(")", " ) ").split())


def good_and_bad_words() -> list[tuple[str, ...]]:
    whole = list(map(words_of, PROGRAMS))
    slips = (one for words in whole for one in damaged(words, "()"))
    return smallest_first([*sequences(("(", ")", "12", "x"), 3), *whole, *slips])


def spaced_texts() -> list[str]:
    """Every short text, and whole programs with each kind of gap."""
    gaps = (gap.join(words_of(text)) for text in PROGRAMS for gap in (" ", "\n", "  ", " \n "))
    every_form = map(text_of, programs_of_every_form())
    short = [*texts(f"()a1{OPERATORS} \n", 2), *texts("(a \n", 3)]
    return smallest_first([*short, *PROGRAMS, *gaps, *every_form, "(let Extra_2 10 Extra_2)"])


def good_and_bad_programs() -> list[str]:
    return smallest_first([*map(" ".join, good_and_bad_words()), *PROGRAMS, " 7\n", "(+\n1\n2)"])


def with_parts(form: Tree, parts: Sequence[Tree]) -> Tree:
    """A form has its holes at its end."""
    return form[: form.index(HOLE)] + tuple(parts[: form.count(HOLE)])


def in_each_place(forms: Sequence[Tree], inner: Sequence[Tree]) -> Iterator[Tree]:
    """A special form is tried with a true test and a false one, and with a name in its body."""
    for form in forms:
        around = [(7, 2, 3), (0, "x", "pins")] if form in SPECIAL_FORMS else [(7, 2)]
        for others, place, tree in product(around, range(form.count(HOLE)), inner):
            yield with_parts(form, (*others[:place], tree, *others[place + 1 :]))


def trees(forms: Sequence[Tree]) -> list[Tree]:
    """The trees that are well formed come first, and then the damaged ones."""
    plain = [with_parts(form, ("pins", 2, 3)) for form in forms]
    inner = [*SMALLEST_TREES, *plain, *(with_parts(form, (0, "x", "pins")) for form in forms)]
    ties = [with_parts(form, (7, 7, 7)) for form in forms]
    scopes = [("+", tree, name) for tree in plain[len(OPERATIONS) :] for name in ("x", "pins")]
    good = smallest_first([*inner, *ties, *scopes, *in_each_place(forms, inner)])
    bad = [one for tree in plain for one in damaged(tree, (1, "y", ("+", 1, 2)))]
    return good + smallest_first([*BAD_TREES, *bad, *in_each_place(forms, BAD_TREES)])


def arithmetic() -> list[Tree]:
    return trees(OPERATIONS)


def whole_language() -> list[Tree]:
    return trees(OPERATIONS + SPECIAL_FORMS)


def text_of(tree: Tree) -> str:
    return f"({' '.join(map(text_of, tree))})" if isinstance(tree, tuple) else str(tree)


def programs_of_every_form() -> list[Tree]:
    return [with_parts(form, ("pins", 2, "pins")) for form in OPERATIONS + SPECIAL_FORMS]


def house_rules() -> list[str]:
    """Each name of a frame, each form, a rule that fails for a rare frame, and each slip."""
    trees = ["pins", "bonus", "first", "balls", *programs_of_every_form(), ("/", 10, "first")]
    slips = (damaged(words_of(text), ("(", ")", "x")) for text in ("pins", "(+ pins bonus)"))
    return smallest_first(
        [*map(text_of, trees), *(" ".join(one) for each in slips for one in each)]
    )
