"""`bowling score LINE`: just the number."""

from argparse import Namespace

from bowling.cli.output import answer
from bowling.notation.parser import score_line


def run(options: Namespace) -> int:
    if bool(options.words) == (options.file is not None):
        options.parser.error("give either a LINE or --file PATH")
    if options.file is not None:
        from bowling.cli.sheet import score_file

        return score_file(options.file, options.format or "text", options.rules)
    if options.format:
        options.parser.error("--format goes with --file")
    return answer(score_line(" ".join(options.words), rules=options.rules))
