"""Recorded totals: those that the games must agree with, and those that have no balls."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from returns.pipeline import is_successful

from bowling.core.rules import Rules
from bowling.core.scoring import max_score
from bowling.errors import BadNotation, BadSheet, BowlingError, GameIncomplete, WrongTotal
from bowling.errors.quoting import brief
from bowling.notation.parser import score_line
from bowling.sheets.cells import WHOLE
from bowling.sheets.record import Entry, has_score, refused, score_of, with_error

A_TOTAL = r"(?!10\b)(?:[12]?[0-9]{2}|300)"
ONLY_TOTALS = re.compile(
    rf"[\s,;|]*({A_TOTAL}|(?=.*[12][0-9]{{2}})({A_TOTAL}[\s,;|]+)+{A_TOTAL})[\s,;]*"
)
TOTAL_AT_THE_END = re.compile(rf"(.*?)[\s,;|=]+({A_TOTAL})[\s,;]*")
IN_A_TABLE = "put it in a table with commas, under a header such as Name,Score."
NO_BALLS = f"This looks like a total, and not like balls. To count it, {IN_A_TABLE}"


@dataclass(frozen=True)
class OnlyANumber(GameIncomplete):
    """As in "Ann: 150". It can also be read as the first balls of a game."""

    @property
    def sentence(self) -> str:
        return NO_BALLS


def with_its_cause(game: Entry, line: str, rules: Rules) -> Entry:
    """A total is no ball, so an error about balls would send people the wrong way."""
    if has_score(game):
        return game
    error = game.result.failure()
    if ONLY_TOTALS.fullmatch(line):
        if isinstance(error, GameIncomplete):
            return with_error(game, OnlyANumber(**vars(error)))
        if isinstance(error, BadNotation) and len(line.strip()) == 2:  # It may well be a frame.
            reason = f"{error.reason} Or, if it is a total, {IN_A_TABLE}"
            return with_error(game, replace(error, reason=reason))
        return with_error(game, BadSheet(NO_BALLS))
    if (found := TOTAL_AT_THE_END.fullmatch(line)) and is_successful(
        score_line(found[1], rules=rules)
    ):
        reason = f"After the whole game comes {found[2]}. If that is its total, leave it out."
        return with_error(game, BadSheet(reason, rolls=game.rolls))
    return game


def disagreement(recorded: str, extra: str, games: Sequence[Entry]) -> BowlingError | None:
    """The error of a recorded total that is not the sum of the games and any handicap."""
    scores = [score for score in map(score_of, games) if score is not None]
    if recorded in ("", "-") or len(scores) < len(games):
        return None
    pins, handicap = sum(scores), int(extra) if WHOLE.fullmatch(extra) else 0
    played = sum(score > 0 for score in scores)  # A handicap is given for each game, or for all.
    if WHOLE.fullmatch(recorded) and int(recorded) in (pins + handicap, pins + played * handicap):
        return None
    fact = f"The recorded total, {brief(recorded)}, is not"
    with_handicap = f" and a handicap of {handicap}" if handicap else ""
    if len(games) > 1 or not has_score(games[0]):
        reason = f"{fact} the sum of the games{with_handicap}. They add up to {pins}."
        return BadSheet(reason) if WHOLE.fullmatch(recorded) else None
    if WHOLE.fullmatch(recorded) and not handicap:
        return WrongTotal(int(recorded), pins, rolls=games[0].rolls)
    wanted = f"the score{with_handicap}" if handicap else "a score"
    return BadSheet(f"{fact} {wanted}. The balls score {pins}.", rolls=games[0].rolls)


def without_balls(number: int, name: str, total: str, has_handicap: bool, rules: Rules) -> Entry:
    """Its total counts in a league, if it can be one game's and has no handicap in it."""
    if not WHOLE.fullmatch(total):
        fact = f"and {brief(total)} is not a score" if total.strip("-") else "so it has no score"
        return refused(number, name, BadSheet(f"This row has no balls, {fact}."))
    reason = f"This row has a total of {total} but no balls."
    if has_handicap and int(total):
        return refused(number, name, BadSheet(f"{reason} It may include the handicap."))
    if int(total) > max_score((), rules=rules).unwrap():
        return refused(number, name, BadSheet(f"{reason} No one game scores so much."))
    return refused(number, name, BadSheet(reason))._replace(only_total=int(total))
