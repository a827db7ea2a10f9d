"""Find a small game that a scorer gets wrong, and name the mistake."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any

from returns.pipeline import is_successful
from returns.result import Failure, Result, Success

from bowling.core.kinds import Rolls
from bowling.core.position import placed, position_after
from bowling.core.rules import TEN_PIN
from bowling.core.scoring import score
from bowling.errors import BowlingError
from bowling.testing.calling.adapters import Adapter, Answer, adapt, is_refusal
from bowling.testing.aims import aims_of, bowl
from bowling.testing.checking.cases import bad_games, covering_games, random_games, size
from bowling.testing.mistakes.catalogue import Mistake
from bowling.testing.mistakes.naming import scoring_mistake, validation_mistake
from bowling.testing.checking.reports import Checked, Counterexample

Found = tuple[Rolls, Answer]  # A game, and a scorer's wrong answer to it.


def check_scorer(function: Any, *, validation: bool = False) -> Result[Checked, Counterexample]:
    """Try a scorer on some 51,000 games. With `validation`, it must refuse bad games too.

    >>> check_scorer(sum).failure().mistake
    Mistake(name='only adds up the pins')
    """
    scorer = adapt(function)
    bad = [rolls for rolls in bad_games() if scorer.takes(rolls)] if validation else []
    if found := first_wrong(scorer, covering_games()) or first_wrong(scorer, random_games()):
        found = shrink(scorer, found)
        return Failure(report(scorer, found, scoring_mistake(scorer, found[0])))
    if found := first_wrong(scorer, bad):
        return Failure(report(scorer, found, validation_mistake(scorer, found[0])))
    return Success(Checked(len(covering_games()), len(random_games()), len(bad)))


def first_wrong(scorer: Adapter, games: Sequence[Rolls]) -> Found | None:
    answers = zip(games, scorer.ask(games), strict=True)
    return next((found for found in answers if not is_right(*found)), None)


def is_right(rolls: Rolls, actual: Answer) -> bool:
    expected = score(rolls).value_or(None)
    return is_refusal(actual) if expected is None else actual == expected


def shrink(scorer: Adapter, found: Found) -> Found:
    """Move to the smallest neighbouring game that is wrong too, until there is none."""
    while smaller := first_wrong(scorer, smaller_games(found[0])):
        found = smaller
    return found


def smaller_games(rolls: Rolls) -> list[Rolls]:
    """The games with one ball lowered, a run of balls missed, or all the frames moved on."""
    aims = aims_of(rolls, TEN_PIN)
    lowered = (
        [*aims[:n], pins, *aims[n + 1 :]] for n, aim in enumerate(aims) for pins in range(aim)
    )
    runs = combinations(range(len(aims) + 1), 2)
    missed = (aims[:start] + [0] * (end - start) + aims[end:] for start, end in runs)
    moved_on, start = [0] * TEN_PIN.balls + aims, position_after(())
    games = (bowl(one, start) for one in [*lowered, *missed, moved_on])
    return sorted({game for game in games if size(game) < size(rolls)}, key=size)


def report(scorer: Adapter, found: Found, mistake: Mistake | None) -> Counterexample:
    rolls, actual = found
    right = score(rolls)
    expected: int | BowlingError = right.unwrap() if is_successful(right) else right.failure()
    frame = frame_to_blame(rolls) if isinstance(expected, int) else getattr(expected, "frame", None)
    return Counterexample(rolls, expected, actual, mistake, frame, pytest_test(scorer, rolls))


def frame_to_blame(rolls: Rolls) -> int | None:
    """In a shrunk game every pin matters. If one frame and its bonus hold them all, it is that."""
    frames = [at.frame for at, pins in placed(rolls) if pins]
    return frames[0] if frames and frames[-1] - frames[0] <= 2 else None


def pytest_test(scorer: Adapter, rolls: Rolls) -> str:
    """A test that needs only the scorer, and pytest."""
    *steps, total = scorer.code(rolls)
    expected = score(rolls).value_or(None)
    if expected is None:
        imports = ("import pytest", *scorer.imports)
        steps = [*steps, f"assert {total} is not None"]
        body = ["with pytest.raises(Exception):", *(f"    {step}" for step in steps)]
    else:
        imports, body = scorer.imports, [*steps, f"assert {total} == {expected}"]
    test = "\n    ".join(["def test_this_game():", *body])
    return "\n\n".join(filter(None, ["\n".join(imports), test]))
