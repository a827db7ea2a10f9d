"""The form with a game on each line, perhaps after a name and before a comment."""

import re
from collections.abc import Iterable, Sequence

from returns.pipeline import is_successful
from returns.result import Failure

from bowling.core.rules import Rules
from bowling.errors import BadSheet
from bowling.errors.quoting import ESCAPE_SEQUENCE
from bowling.notation.likeness import (
    WORD,
    has_a_second_game,
    has_marks_somewhere,
    is_only_marks,
    name_hides_a_game,
)
from bowling.notation.marks import is_name
from bowling.notation.parser import parse, score_line
from bowling.sheets.record import Entry, Parsed, RowOutcomes, has_score, refused, scored, tidy
from bowling.sheets.rows import Row
from bowling.sheets.totals import unless_a_footer, with_its_cause

Split = tuple[str, str]  # A name and a game.

COMMENT = re.compile(r"(?<![^\W\dxfgXFG])#(?!\d+\s*[:,;\t])")  # Not "C#", nor "Team #2:".
QUOTED = re.compile(r'\s*"((?:[^"]|"")*)"')
TAIL = re.compile(r" +(\d{1,3}|[XFG])(?= *[,;|\t\[]| +\S)")  # The 2 of "Bowler 2", or a ball.
BEFORE_FRAMES = re.compile(r" +\d +(?!10)([xX]|\S\S)")  # No frame is one digit.
LABEL = re.compile(r"\b(bowler|player|team|lane|game)$", re.IGNORECASE)
NAME_OR_MISS = re.compile(r'\s*"?([FGfg]{1,2})"?[\s,;|]+')
TWO_GAMES = "This line has more than one game. Give each game a line of its own."


def read_lines(sample: Sequence[Row], rows: Iterable[Row], rules: Rules) -> RowOutcomes:
    """Whether a number is a ball or part of the name is settled by the file's first lines."""
    doubtful = (ways for row in sample if len(ways := splits(row.text)) == 2)
    votes_for_long_name = sum(
        finishes(long, rules) - finishes(short, rules) for (_, short), (_, long) in doubtful
    )
    for row in rows:
        if row.aside:
            yield row.aside
        else:
            yield from unless_a_footer(row, [game_on(row, votes_for_long_name, rules)], {})


def game_on(row: Row, votes_for_long_name: int, rules: Rules) -> Entry:
    ways = splits(row.text)
    name, line = ways[0]
    if doubt := doubt_about(name, line, rules):
        return refused(row.number, None, BadSheet(doubt))
    games = [scored(row.number, name, balls_of(game, rules), rules) for name, game in ways]
    game = decide(games, votes_for_long_name, rules)
    if not has_score(game) and has_a_second_game(line, rules):
        return refused(row.number, None, BadSheet(TWO_GAMES))
    return with_its_cause(game, line, rules)


def doubt_about(name: str, line: str, rules: Rules) -> str | None:
    """Has the name swallowed a game, or the game a name?"""
    if name_hides_a_game(name, rules):
        return TWO_GAMES
    letters = None if name else NAME_OR_MISS.match(line)
    if letters and finishes(line[letters.end() :], rules):
        return f'Is "{letters[1]}" a name, or a miss? Put a colon after a name.'
    return None


def start_of_lines(sample: Sequence[Row]) -> int | None:
    """The line of the first game, good or bad. What stands above it is a title."""
    ways = {row.number: splits(row.text) for row in sample}
    games = [way for each in ways.values() for way in each if is_only_marks(way[1])]
    names = {tidy(name) for name, _ in games} - {None}

    def is_a_game(row: Row) -> bool:
        is_known = any(way in games or tidy(way[0]) in names for way in ways[row.number])
        return is_known or row.has_a_game

    start = next((row for row in sample if is_a_game(row)), None)
    for above in reversed(sample):
        start = above if start and is_like(above, start) else start
    return start.number if start else None


def is_like(above: Row, game: Row) -> bool:
    """Right above "Bo: X 7/", a line such as "Ann: ill" is a bad game, and not a title."""
    return above.number + 1 == game.number and above.text.count(":") == game.text.count(":") == 1


def balls_of(game: str, rules: Rules) -> Parsed:
    if not game.strip():
        return Failure(BadSheet("There are no balls on this line."))
    return parse(game, rules=rules)


def splits(text: str) -> list[Split]:
    """Where the name may end: one place, or two where a number could be the name's or a ball."""
    line = without_comment(text).strip() if "#" in text else text.strip()
    line = re.sub(ESCAPE_SEQUENCE, "", line) if "\x1b" in line else line
    if ":" in line:
        name, _, game = line.rpartition(":")
        return [(name.strip('"'), game)]
    if (quoted := QUOTED.match(line)) and is_quoted_name(quoted[1]):
        return [(quoted[1].replace('""', '"'), line[quoted.end() :])]
    end = name_length(line)
    if not end or not (tail := TAIL.match(line, end)):
        return [(line[:end], line[end:])]
    short, long = ((line[:n], line[n:]) for n in (end, tail.end()))
    labelled, ends_a_cell = LABEL.search(short[0]), long[1].lstrip(" ")[0] in ",;\t["
    if labelled and ends_a_cell:
        return [long]
    return [short, long] if labelled or ends_a_cell or BEFORE_FRAMES.match(line, end) else [short]


def without_comment(text: str) -> str:
    """In "Ann #1 X 7/", the game comes after the #, which is then part of the name."""
    for sign in COMMENT.finditer(text):
        before, after = text[: sign.start()], text[sign.start() :]
        if has_marks_somewhere(before) or not has_marks_somewhere(after):
            return before
    return text


def is_quoted_name(cell: str) -> bool:
    return any(map(is_name, cell.split())) and not is_only_marks(cell)


def name_length(line: str) -> int:
    """The name runs to its last word that is not marks. It may hold one such, as "Ann F Lee"."""
    end = gap = 0
    for word in WORD.finditer(line):
        end, gap = (word.end(), 0) if is_part_of_a_name(word[0]) else (end, gap + 1)
        if not end or gap == 2:
            break
    return end


def is_part_of_a_name(word: str) -> bool:
    return is_name(word) and not has_marks_somewhere(word)


def finishes(game: str, rules: Rules) -> bool:
    return is_successful(score_line(game, rules=rules))


def decide(games: list[Entry], votes_for_long_name: int, rules: Rules) -> Entry:
    """One record for a line. Where the rest of the file gives no hint, the line must decide.

    After a name, the count of a full rack is far likelier to be a strike than part of the name.
    """
    if len(games) == 1 or votes_for_long_name:
        return games[-1] if votes_for_long_name > 0 else games[0]
    short, long = games
    if has_score(short) and has_score(long) and not str(long.name).endswith(f" {rules.pins}"):
        reason = f'Is the name "{short.name}" or "{long.name}"? Put a colon after it.'
        return refused(short.line_number, None, BadSheet(reason))
    return long if has_score(long) and not has_score(short) else short
