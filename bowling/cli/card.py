"""`bowling card "Red: X 7/" "Blue: 81"`, and the reading of such arguments."""

from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace

from returns.iterables import Fold
from returns.result import Result, Success

from bowling.cli.output import answer
from bowling.core.frames import Rolls
from bowling.errors import BowlingError
from bowling.errors.quoting import printable
from bowling.notation.parser import parse
from bowling.play.game import BowlingGame
from bowling.play.match import Match, seat


def run(options: Namespace) -> int:
    match options.words:
        case [line] if ":" not in line:
            return answer(parse(line).map(BowlingGame).map(BowlingGame.scorecard))
    return answer(read_match(options.words).map(Match.scorecard))


def read_match(words: Sequence[str]) -> Result[Match, BowlingError]:
    """The match that the arguments describe, one player in each."""
    games = [read_game(number, word) for number, word in enumerate(words, start=1)]
    return Fold.collect(games, Success(())).bind(seat)


def read_game(number: int, word: str) -> Result[tuple[str, Rolls], BowlingError]:
    """A name, which ends at the last colon, and the rolls after it."""
    written, colon, line = word.rpartition(":")
    name = printable(written) if colon else f"Player {number}"
    rolls = parse(line.strip()).alt(lambda error: replace(error, player=name))
    return rolls.map(lambda legal: (name, legal))
