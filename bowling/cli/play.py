"""`bowling play Red Blue`: the thin shell around `dialogue.step`."""

import io
import sys
from argparse import Namespace

from returns.pipeline import is_successful

from bowling.cli.card import read_match
from bowling.cli.dialogue import HELP, History, question, report, resume_command, step
from bowling.cli.output import BAD_GAME, INTERRUPTED, OK, complain
from bowling.notation.parser import LONGEST_LINE
from bowling.notation.spelling import is_name
from bowling.play.match import Match


def run(options: Namespace) -> int:
    match = read_match([as_game(word) for word in options.words or ["Player 1"]])
    if not is_successful(match):
        return complain(match.failure(), BAD_GAME)
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    return keep_score(match.unwrap())


def as_game(word: str) -> str:
    """A bare name, or an initial such as F, is a player who has not bowled yet."""
    is_player = any(map(is_name, word.split()[:1])) or word.upper() in ("", "F", "G")
    return f"{word}:" if is_player and ":" not in word else word


def keep_score(match: Match) -> int:
    history: History = (match,)
    status = OK
    try:
        print(HELP, report(match), sep="\n")
        while player := history[-1].current_player.value_or(None):
            entry = ask(question(player))
            if entry.strip().lower() in ("quit", "q", "exit"):
                break
            history, reply = step(history, entry)
            print(reply)
        else:
            return OK
    except KeyboardInterrupt:
        status = INTERRUPTED
    print("\nTo go on from here:", resume_command(history[-1]), sep="\n")
    return status


def ask(prompt: str) -> str:
    """One line of input. The end of input is "quit", and a line that is too long is blank."""
    print(prompt, end="", flush=True)
    entry = rest = sys.stdin.readline(LONGEST_LINE + 1)
    if not sys.stdin.isatty():
        print()  # A terminal would have echoed the end of the line.
    if len(entry.rstrip("\n")) <= LONGEST_LINE:
        return entry or "quit"
    print(f"An entry is at most {LONGEST_LINE:,} characters long.", flush=True)
    while rest and not rest.endswith("\n"):
        rest = sys.stdin.readline(LONGEST_LINE)
    return ""
