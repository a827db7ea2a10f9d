"""`bowling play Red Blue`: a thin shell around `step`, which is a pure function."""

import io
import sys
from argparse import Namespace
from contextlib import suppress
from dataclasses import replace
from typing import NoReturn

from returns.pipeline import is_successful
from returns.result import Failure, Result, Success

from bowling.cli.card import for_console, read_match
from bowling.cli.console import BAD_GAME, OK, complain, on_stop, quoted
from bowling.core.questions import max_score
from bowling.errors import BowlingError
from bowling.notation.marks import error_of_mark, is_name, is_split_at, one_mark, pins_for
from bowling.notation.parser import LONGEST_LINE
from bowling.notation.writer import line_of
from bowling.play.game import written
from bowling.play.match import Match, Player, where_is, who_is_up, with_player

History = tuple[Match, ...]  # The match at the start, and after each ball since.
HELP = "Type each ball as a count or a mark (7, X, /, -, F, or S8 for a split), or undo, or quit."


def run_play(options: Namespace) -> int:
    match = read_match([as_game(word) for word in options.words or ["Player 1"]], options.rules)
    if not is_successful(match):
        return complain(match.failure(), BAD_GAME)
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    return keep_score(match.unwrap(), options.rules_word)


def as_game(word: str) -> str:
    """A bare name, or an initial such as F, is a player who has not bowled yet."""
    is_player = any(map(is_name, word.split()[:1])) or word.upper() in ("", "F", "G")
    return f"{word}:" if is_player and ":" not in word else word


def keep_score(match: Match, rules_word: str | None) -> int:
    """However the match is cut short, the last words are the command that goes on with it."""
    history: History = (match,)
    encoding = sys.stdout.encoding
    try:
        with on_stop(leave):
            print(HELP, report(match, encoding), sep="\n")
            while player := history[-1].current_player.value_or(None):
                entry = ask(question(player))
                if entry.strip().lower() in ("quit", "q", "exit"):
                    break
                history, reply = step(history, entry, encoding)
                print(reply, flush=True)
    except Stopped as stop:
        return stop.status
    finally:
        if history[-1].current_player.value_or(None):
            last_words(
                f"\nTo go on from here:\n{resume_command(history[-1], rules_word, encoding)}"
            )
    return OK


class Stopped(BaseException):
    """A signal, with the exit status that a shell would report for it."""

    def __init__(self, signal_number: int) -> None:
        self.status = 128 + signal_number


def leave(signal_number: int) -> NoReturn:
    raise Stopped(signal_number)


def last_words(words: str) -> None:
    """Print on standard output or, if that is gone, on standard error."""
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError):
            print(words, file=stream, flush=True)
            return


def ask(prompt: str) -> str:
    """One line of input. The end of input is "quit", and a line that is too long is blank."""
    print(prompt, end="", flush=True)
    entry = rest = read_line(LONGEST_LINE + 1)
    if not sys.stdin.isatty():
        print()  # A terminal would have echoed the end of the line.
    if len(entry.rstrip("\n")) <= LONGEST_LINE:
        return entry or "quit"
    print(f"An entry is at most {LONGEST_LINE:,} characters long.", flush=True)
    while rest and not rest.endswith("\n"):
        rest = read_line(LONGEST_LINE)
    return ""


def read_line(limit: int) -> str:
    """A terminal that has gone away is the end of input."""
    with suppress(OSError):
        return sys.stdin.readline(limit)
    return ""


def step(history: History, entry: str, encoding: str = "utf-8") -> tuple[History, str]:
    """The history after one line of input, and the reply. A bad entry changes nothing."""
    words, after = entry.split(), history
    if not words or entry.strip().lower() in ("help", "?"):
        return history, HELP
    for word in words:
        if word.lower() == "undo":
            after = after[:-1] or after
            continue
        result = bowl(after[-1], word)
        if not is_successful(result):
            note = " No ball of that entry was counted." if len(words) > 1 else ""
            return history, result.failure().sentence + note
        after = (*after, result.unwrap())
    if len(history) == len(after) == 1 and words[0].lower() == "undo":
        return history, "There is nothing to undo."
    return after, report(after[-1], encoding)


def bowl(match: Match, word: str) -> Result[Match, BowlingError]:
    """The match after the ball that a word stands for. A foul or a split is kept for the card."""
    player, mark = who_is_up(match), one_mark(word)
    pins = pins_for(where_is(player), mark)
    if pins is None:
        return Failure(error_of_mark(player.rolls, mark, player.rules))
    index = len(player.rolls)
    if mark == "F":
        player = replace(player, fouls=(*player.fouls, index))
    if any(is_split_at(word, place) for place, _ in enumerate(word)):
        player = replace(player, splits=(*player.splits, index))
    return Success(with_player(match, replace(player, rolls=(*player.rolls, pins))))


def report(match: Match, encoding: str) -> str:
    """The card, and under it the standings or each player's best possible score."""
    match = for_console(match, encoding)
    best = ", ".join(
        f"{p.name} {max_score(p.rolls, rules=p.rules).unwrap()}" for p in match.players
    )
    results = (f"{place}. {name} {score}" for place, name, score in match.standings.value_or(()))
    return match.scorecard() + "\n" + ("\n".join(results) or f"Best possible: {best}")


def question(player: Player) -> str:
    """The prompt for a player's next ball."""
    at = where_is(player)
    pins = "1 pin" if at.standing == 1 else f"{at.standing} pins"
    return f"{player.name}, frame {at.frame}, ball {at.ball}, {pins} standing: "


def resume_command(match: Match, rules_word: str | None = None, encoding: str = "utf-8") -> str:
    """The command that goes on from here, in any shell."""
    games = (f"{player.name}: {line_of(written(player))}".rstrip() for player in match.players)
    rules = ["--rules", quoted(rules_word, encoding)] if rules_word else []
    return " ".join(["bowling", "play", *rules, *(quoted(game, encoding) for game in games)])
