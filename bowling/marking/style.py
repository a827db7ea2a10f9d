"""A scorer's style: we watch it on a few games, and ask the judge about each word."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from returns.primitives.exceptions import UnwrapFailedError
from returns.result import Result

import bowling.core
from bowling.core.rules import Rolls
from bowling.marking.findings import Findings
from bowling.marking.runner import ScorerRun
from bowling.testing.answers import answer, has_hung
from bowling.testing.arguments import invalid
from bowling.watching.attempts import Attempt
from bowling.watching.ownership import where_it_stopped
from bowling.watching.style import (
    REAL_DEPTH,
    WORDS,
    loop_beside,
    not_a_result,
    not_functional,
    not_pure,
    not_recursive,
)

GAMES_WATCHED, GAMES_UNWATCHED = 30, 1200
OUR_CORE = (bowling.core.__name__,)  # Our own `score` is judged like any other scorer.
NEVER_ENDS = "It does not come back from any game, so I cannot see how it works."


def read_words(style: str | Iterable[str]) -> tuple[str, ...]:
    words = tuple(
        dict.fromkeys(style.replace(",", " ").split() if isinstance(style, str) else style)
    )
    if not WORDS.keys() >= set(words):
        raise invalid("style", style, f"the words are {', '.join(WORDS)}.")
    return words


def judge_style(
    run: ScorerRun, found: Findings, words: Sequence[str]
) -> tuple[dict[str, str], str]:
    """For each word, why the scorer is not so, or "" if it is. And a note for the teacher."""
    call, rules = run.scorer.call, run.exam.rules
    hung = {rolls for rolls, given in found.wrong if has_hung(given)}
    games = [rolls for rolls in list(found.is_right)[:GAMES_UNWATCHED] if rolls not in hung]
    if not words or not call or not games:
        return dict.fromkeys(words, NEVER_ENDS), ""
    function, owners = call.function(rules), list(call.namespace.values())

    def watched(rolls: Rolls) -> Attempt:
        attempt = Attempt(call.namespace.get(call.names[0]), notes_ours=False, owners=owners)
        if str(attempt.run.home.get("__name__")).startswith(OUR_CORE):
            attempt.run.also = OUR_CORE
        with run.clean_slate():
            return attempt.make(partial(function, rolls))

    def without_a_result() -> list[Attempt]:
        """One branch may forget its `Success`, so we look at many games for one to watch."""
        bad = [rolls for rolls, given in found.refusals.items() if not has_hung(given)]
        for rolls in [*games, *bad]:
            run.undo()
            if answer(run.timer.call, is_a_result, function, rolls) != 1:
                return [watched(rolls)]
        return []

    attempts = list(map(watched, games[:: max(1, len(games) // GAMES_WATCHED)]))
    judges = {
        "recursive": lambda: not_recursive(attempts, min(REAL_DEPTH, max(2, rules.frames))),
        "pure": lambda: not_pure(attempts),
        "functional": lambda: not_functional(attempts),
        "result": lambda: not_a_result(without_a_result()),
    }
    with run.clean_slate():
        objections = {word: judges[word]() or "" for word in words}
    loop = loop_beside(attempts) if objections.get("recursive") == "" else None
    return objections, "Note: " + loop.replace("\n", " ") if loop else ""


def is_a_result(function: Callable[[Rolls], Any], rolls: Rolls) -> int:
    """Our own lines unwrap what `roll` returns, and stop there if it is a `Failure`."""
    try:
        return int(isinstance(function(rolls), Result))
    except UnwrapFailedError as error:
        return int(where_it_stopped(error) is None)
