"""`bowling card "Red: X 7/" "Blue: 81"`, and the reading of such arguments."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace

from returns.iterables import Fold
from returns.result import Failure, Result, Success

from bowling.cli.console import answer, or_about_file, showable, unescaped
from bowling.core.rules import TEN_PIN, Rules
from bowling.errors import BadPlayers, BowlingError
from bowling.errors.quoting import brief, printable
from bowling.notation.likeness import name_hides_a_game
from bowling.play.game import BowlingGame
from bowling.play.match import Match, match_of


def run_card(options: Namespace) -> int:
    if bool(options.words) == (options.file is not None):
        options.parser.error("give either a GAME or --file PATH")
    if options.file is not None:
        from bowling.cli.sheets import draw_file

        return draw_file(options)
    return answer(or_about_file(card_of(options.words, options.rules), options.words, "card"))


def card_of(words: Sequence[str], rules: Rules) -> Result[str, BowlingError]:
    match words:
        case [line] if ":" not in line:
            return BowlingGame.from_line(line, rules=rules).map(BowlingGame.scorecard)
    match = read_match(words, rules)
    return match.map(lambda legal: for_console(legal, sys.stdout.encoding).scorecard())


def for_console(match: Match, encoding: str) -> Match:
    """The match with names that the console can show, so that the card's columns line up."""
    return Match(tuple(replace(p, name=showable(p.name, encoding)) for p in match.players))


def read_match(words: Sequence[str], rules: Rules = TEN_PIN) -> Result[Match, BowlingError]:
    """The match that the arguments describe."""
    lines = [line for word in words for line in players_in(word)]
    games = [name_and_line(number, line, rules) for number, line in enumerate(lines, start=1)]
    return Fold.collect(games, Success(())).bind(lambda each: match_of(each, rules))


def players_in(word: str) -> list[str]:
    """A name never runs over a line break, so an argument where it would has a player a line."""
    name = word.rpartition(":")[0]
    if len(name.strip().splitlines()) < 2:
        return [word]
    return [line for line in word.splitlines() if line.strip()]


def name_and_line(number: int, word: str, rules: Rules) -> Result[tuple[str, str], BowlingError]:
    """A name, which ends at the last colon, and the line after it."""
    name, colon, line = word.rpartition(":")
    if name_hides_a_game(name, rules):
        problem = f"The name {brief(name)} has a game in it. Give each player an argument."
        return Failure(BadPlayers(problem))
    return Success((printable(unescaped(name)) if colon else f"Player {number}", line.strip()))
