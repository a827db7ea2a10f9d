"""Totals: those that the games must agree with, those with no balls, and those of footers."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from returns.pipeline import is_successful

from bowling.core.best import best_total
from bowling.core.rules import TEN_PIN, Rules
from bowling.errors import BadNotation, BadSheet, BowlingError, GameIncomplete, WrongTotal
from bowling.errors.quoting import brief
from bowling.notation.likeness import has_marks_somewhere
from bowling.notation.parser import score_line
from bowling.sheets.cells import WHOLE, whole_number
from bowling.sheets.header import NOTES, Numbers, columns_called
from bowling.sheets.record import (
    Entry,
    RowOutcome,
    Skipped,
    has_score,
    refused,
    score_of,
    with_error,
)
from bowling.sheets.rows import Row, Section
from bowling.sheets.turns import ONE_BALL

A_TOTAL = r"(?!10\b)(?:[12]?[0-9]{2}|300)"
ONLY_TOTALS = re.compile(
    rf"[\s,;|]*({A_TOTAL}|(?=.*[12][0-9]{{2}})({A_TOTAL}[\s,;|]+)+{A_TOTAL})[\s,;]*"
)
TOTAL_AT_THE_END = re.compile(rf"(.*?)[\s,;|=]+({A_TOTAL})[\s,;]*")
IN_A_TABLE = "put it in a table with commas, under a header such as Name,Score."
NO_BALLS = f"This looks like a total, and not like balls. To count it, {IN_A_TABLE}"
SUMMING = r"(sub[- ]?)?totals?|averages?|avg"
ANY_LABEL = re.compile(  # As in "Ann total".
    rf"(?i)team|high( game)?|(.* )?({SUMMING}|series|handicaps?|hdcp|summe|gesamt|totaal|totale)"
    r"( pins| score)?\W*"
)
AMONG_NUMBERS = re.compile(rf"{ANY_LABEL.pattern}|sum|mean|best|ave")  # Elsewhere, these are names.
WHOLE_NAME = re.compile(r"(?i)(best|high|ave)( game| score)?\W*")  # Best is a surname too.
ONLY_TOTAL = re.compile(r"(?i)(grand |sub[- ]?)?totals?\W*")
FOOTER = re.compile(  # A whole row. Sum and Mean may be names too.
    rf"(?i)\W*((grand |team )?({SUMMING})|(?P<name>sum|mean))[-\d\s.,;:|\"]*"
)
FOOTER_OR_GAME = BadSheet("This row is ambiguous: it is named like a footer, but is a legal game.")
A_SUM = BadSheet("This row adds up the rows above it. If it is a footer, call it Total.")
TEAM = re.compile(r"(?i)team\b")
MOST_ROWS_SUMMED = 8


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
    found = TOTAL_AT_THE_END.fullmatch(line)
    if found and is_successful(score_line(found[1], rules=rules)):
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
    if int(total) > best_total((), rules.frames, rules):
        return refused(number, name, BadSheet(f"{reason} No one game scores so much."))
    return refused(number, name, BadSheet(reason))._replace(only_total=int(total))


def labels_in(section: Section, names: Numbers) -> dict[int, re.Pattern[str]]:
    """For each column, the words that make a footer. Among words, "average" may be a level."""

    def labels_of(index: int) -> re.Pattern[str]:
        if index in names:
            return ANY_LABEL
        return AMONG_NUMBERS if re.search(r"\d", "".join(section.column(index))) else ONLY_TOTAL

    notes = columns_called(NOTES, section.header)
    return {n: labels_of(n) for n in range(len(section.header)) if n not in notes}


def unless_a_footer(
    row: Row, items: Sequence[RowOutcome], labels: Mapping[int, re.Pattern[str]]
) -> Sequence[RowOutcome]:
    """A footer is a word such as Total, and then only numbers. In a table, it may be any cell."""
    footer = [Skipped(row.number, "footer", text=row.text)]
    entries = [one for one in items if isinstance(one, Entry)]
    is_scored = any(map(has_score, entries))
    is_called_so = any(WHOLE_NAME.fullmatch(one.name or "") for one in entries)
    if not is_scored and (is_called_so or any(labels[n].fullmatch(row.cell(n)) for n in labels)):
        return items if has_marks(row) else footer
    if not (found := FOOTER.fullmatch(row.text)) or has_marks(row):
        return items
    numbers = re.findall(r"[\d.]+", row.text)
    balls = [one for one in numbers if one.removesuffix(".0") in ONE_BALL]
    are_balls = len(balls) > max(TEN_PIN.frames, len(numbers) / 2)
    are_frames = 2 * sum(len(one) <= 2 for one in numbers) > max(TEN_PIN.frames, len(numbers))
    if found["name"] and (are_frames or is_scored):
        return items
    if are_balls and is_scored:
        return [refused(row.number, entries[0].name, FOOTER_OR_GAME)]
    return footer


def may_be_a_sum(row: Row, above: Sequence[Row], games: Numbers) -> bool:
    """For a footer with a label that we do not know. Its scores alone could be chance.

    So it must also lack a number that all those rows have, or be the only one that is a team.
    """

    def sums_of(rows: Sequence[Row]) -> list[int]:
        return [sum(whole_number(one.cell(n)) or 0 for one in rows) for n in games]

    def is_unlike(rows: Sequence[Row]) -> bool:
        lacking = (n for n in range(len(rows[0].cells)) if whole_number(row.cell(n)) is None)
        lacks_one = any(None not in (whole_number(one.cell(n)) for one in rows) for n in lacking)
        return lacks_one or [one for one in (*rows, row) if TEAM.match(one.text)] == [row]

    runs = takewhile(is_unlike, (above[-count:] for count in range(2, len(above) + 1)))
    return any(sums_of(rows) == sums_of([row]) and any(sums_of(rows)) for rows in runs)


def has_marks(row: Row) -> bool:
    has_misses = len(re.findall(r"--|\d-", row.text)) > 2
    parts = re.split(r"[,;\t:]", row.text)
    return has_misses or "X" in row.cells or any(map(has_marks_somewhere, parts))
