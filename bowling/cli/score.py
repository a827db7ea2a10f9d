"""`bowling score LINE`: just the number."""

from argparse import Namespace

from bowling.cli.output import answer
from bowling.notation.parser import score_line


def run(options: Namespace) -> int:
    return answer(score_line(" ".join(options.words)))
