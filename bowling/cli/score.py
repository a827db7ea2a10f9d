"""`bowling score LINE` and `bowling explain LINE`."""

from argparse import Namespace

from bowling.cli.console import answer, or_about_file
from bowling.notation.parser import score_line


def run_score(options: Namespace) -> int:
    if bool(options.words) == (options.file is not None):
        options.parser.error("give either a LINE or --file PATH")
    if options.file is not None:
        from bowling.cli.sheets import score_file

        return score_file(options)
    if options.format or options.encoding:
        options.parser.error("--format and --encoding go with --file")
    result = score_line(" ".join(options.words), rules=options.rules)
    return answer(or_about_file(result, options.words, "score"))


def run_explain(options: Namespace) -> int:
    from bowling.learn import explain

    result = explain(" ".join(options.words), rules=options.rules)
    return answer(or_about_file(result, options.words, "card"))
