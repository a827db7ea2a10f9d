"""`bowling explain LINE`."""

from argparse import Namespace

from bowling.cli.output import answer
from bowling.learn.explanations import explain


def run(options: Namespace) -> int:
    return answer(explain(" ".join(options.words), rules=options.rules))
