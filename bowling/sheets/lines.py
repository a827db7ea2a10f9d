"""The form with a game on each line, perhaps after a name and before a comment."""

import re
from collections.abc import Iterable, Iterator, Sequence

from returns.pipeline import is_successful
from returns.result import Failure

from bowling.core.rules import Rules
from bowling.errors import BadSheet
from bowling.errors.quoting import ESCAPE_SEQUENCE
from bowling.notation.parser import parse, score_line
from bowling.notation.spelling import is_name, respell
from bowling.sheets.record import Parsed, SheetGame, has_score, refused, scored
from bowling.sheets.source import UNREAD, UNREADABLE, Line

Split = tuple[str, str]  # A name and a game.

COMMENT = re.compile(r"(?<![^\W\dxfgXFG])#(?!\d+\s*[:,;\t]).*")  # Not "C#", nor "Team #2:".
QUOTED = re.compile(r'\s*"((?:[^"]|"")*)"')
WORD = re.compile(r"[^\s,;|\[]+")
TAIL = re.compile(r" +(\d{1,3}|[XFG])(?= *[,;|\t\[]| +\S)")  # The 2 of "Bowler 2", or a ball.
BEFORE_FRAMES = re.compile(r" +\d +(?!10)([xX]|\S\S)")  # No frame is one digit.
LABEL = re.compile(r"\b(bowler|player|team|lane|game)$", re.IGNORECASE)
MARKS = re.compile(r"[-0-9XFG/?]+")
LONGEST_DATE = len("2026-03-01")


def read_lines(lines: Iterable[Line], sample: Sequence[Line], rules: Rules) -> Iterator[SheetGame]:
    """A record for each line that is more than a comment."""
    lean = votes_for_long_names(sample, rules)
    for number, text in lines:
        if text == UNREAD:
            yield refused(number, None, UNREADABLE)
        elif ways := splits(text):
            games = [scored(number, name, balls_of(game, rules), rules) for name, game in ways]
            yield decide(games, lean, rules)


def balls_of(game: str, rules: Rules) -> Parsed:
    if not game.strip():
        return Failure(BadSheet("There are no balls on this line."))
    return parse(game, rules=rules)


def splits(text: str) -> list[Split]:
    """Where the name may end: one place, or two where a number could be the name's or a ball."""
    line = (COMMENT.sub("", text) if "#" in text else text).strip()
    line = re.sub(ESCAPE_SEQUENCE, "", line) if "\x1b" in line else line
    if line in ("", '"'):
        return []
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


def is_quoted_name(cell: str) -> bool:
    return any(map(is_name, cell.split())) and not looks_like_a_game(cell)


def name_length(line: str) -> int:
    """The name runs to its last word that is not marks. It may hold one such, as "Ann F Lee"."""
    end = gap = 0
    for word in WORD.finditer(line):
        end, gap = (word.end(), 0) if is_name(word[0]) else (end, gap + 1)
        if not end or gap == 2:
            break
    return end


def votes_for_long_names(sample: Sequence[Line], rules: Rules) -> int:
    """Above zero if the longer names give this file more scores, and below if the shorter do."""
    doubtful = (ways for _, text in sample if len(ways := splits(text)) == 2)
    return sum(finishes(long, rules) - finishes(short, rules) for (_, short), (_, long) in doubtful)


def finishes(game: str, rules: Rules) -> bool:
    return is_successful(score_line(game, rules=rules))


def decide(games: list[SheetGame], lean: int, rules: Rules) -> SheetGame:
    """One record for a line. Where the rest of the file gives no hint, the line must decide.

    After a name, the count of a full rack is far likelier to be a strike than part of the name.
    """
    if len(games) == 1 or lean:
        return games[-1] if lean > 0 else games[0]
    short, long = games
    if has_score(short) and has_score(long) and not str(long.name).endswith(f" {rules.pins}"):
        reason = f'Is the name "{short.name}" or "{long.name}"? Put a colon after it.'
        return refused(short.line_number, None, BadSheet(reason))
    return long if has_score(long) and not has_score(short) else short


def looks_like_a_game(game: str) -> bool:
    """Is this marks, good or bad, and not the date or the number in a title?"""
    words = MARKS.findall(respell(game))
    short = [word for word in words if len(word) <= 3]
    has_mark = any("X" in word or word.endswith("/") for word in words)
    is_mostly_marks = 2 * len("".join(words)) > len("".join(WORD.findall(game.replace('"', ""))))
    return is_mostly_marks and (has_mark or len(short) > 1 or max(map(len, words)) > LONGEST_DATE)
