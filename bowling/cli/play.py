"""`bowling play Red Blue`: the thin shell around `dialogue.step`."""

import io
import sys
from argparse import Namespace
from contextlib import suppress
from typing import NoReturn

from returns.pipeline import is_successful

from bowling.cli.card import read_match
from bowling.cli.dialogue import HELP, History, question, report, resume_command, step
from bowling.cli.output import BAD_GAME, OK, complain
from bowling.cli.signals import on_stop
from bowling.notation.parser import LONGEST_LINE
from bowling.notation.spelling import is_name
from bowling.play.match import Match


def run(options: Namespace) -> int:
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
