"""The commands, their options and their help."""

import re
from argparse import (
    ArgumentParser,
    ArgumentTypeError,
    BooleanOptionalAction,
    Namespace,
    RawDescriptionHelpFormatter,
)
from collections.abc import Sequence

from bowling.cli.rules import CHOICES, ReadRules
from bowling.core.rules import TEN_PIN

VERSION = "0.3.0"
EXAMPLES = {
    "score": [
        'bowling score "X 7/ 9- X -8 8/ -6 X X X81"',
        "bowling score 10 7 3 9 0 10 0 8 8 2 0 6 10 10 10 8 1",
        "bowling score --rules current-frame X X X X X X X X X X",
        "bowling score --file league.csv --format json",
    ],
    "card": ['bowling card "Red: X 7/ 9-" "Blue: 81 X"', "bowling card --file league.csv"],
    "stats": ["bowling stats league.csv", "bowling stats --basis 200 --percent 90 league.xlsx"],
    "play": ["bowling play Red Blue", 'bowling play "Red: X 7/" "Blue: 81"'],
    "explain": ['bowling explain "X 7/ 9- X"'],
    "check": [
        "bowling check kata.py:score",
        "bowling check --validation --format csv --reports reports submissions/*",
        "bowling check --style recursive,functional --roster a.csv --output b.csv download.zip",
        'bowling check --command "node {}" submissions/*.js',
    ],
    "grade": ["bowling grade --by-test test_kata.py", "bowling grade --format csv submissions/*"],
    "homework": ["bowling homework week3 --seed 7", "bowling homework workshop --ten-pin"],
    "course": [
        "bowling course lessons",
        "bowling course handout --no-solutions",
        "bowling course www --site",
    ],
}
FORMATS = ("text", "csv", "json")
GRADEBOOKS = (*FORMATS, "junit", "gradescope")
OPTION = re.compile(r"-h|--?(?![-xfgsXFGS]+$)[a-zA-Z][-a-zA-Z]*(=.*)?", re.DOTALL)


def examples(*commands: str) -> str:
    return "examples:\n" + "\n".join(f"  {line}" for name in commands for line in EXAMPLES[name])


def make_parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="bowling",
        description="Score bowling: ten-pin, or other rules.",
        epilog=examples(*EXAMPLES),
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"bowling {VERSION}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def command(
        name: str, job: str, word: str, meaning: str, nargs: str | int = "+"
    ) -> ArgumentParser:
        one = commands.add_parser(
            name,
            help=job,
            description=f"{job.capitalize()}.",
            epilog=examples(name),
            formatter_class=RawDescriptionHelpFormatter,
        )
        one.add_argument("words", metavar=word, nargs=nargs, type=unshield, help=meaning)
        one.set_defaults(verb=name, parser=one)
        return one

    line = "a game in marks or pin counts; -- is a gutter frame"
    score = command("score", "print the score of a game, or of each in a file", "LINE", line, "*")
    score.add_argument("--format", choices=FORMATS, help="of a file's results (default: text)")
    card = command(
        "card", "print a score card", "GAME", 'a game at any stage, as "NAME: LINE" or "LINE"', "*"
    )
    stats = command("stats", "print a league's table", "FILE", "a score sheet, or - for stdin", 1)
    stats.add_argument("--format", choices=FORMATS, default="text", help="(default: text)")
    stats.add_argument("--basis", type=int, default=220, help="of the handicap (default: 220)")
    stats.add_argument("--percent", type=int, default=80, help="of the handicap (default: 80)")
    for one in (score, card):
        one.add_argument("--file", metavar="PATH", type=unshield, help="a file, or - for stdin")
    for one in (score, card, stats):
        one.add_argument("--encoding", metavar="NAME", help="of the file (default: detected)")
        one.add_argument("--columns", metavar="PART=COLUMN,...", help="as in name=Who,game=First")
    play = command(
        "play", "keep score at the lane", "PLAYER", 'a name, or "NAME: LINE" to go on', "*"
    )
    explain = command("explain", "show what each frame earns, and why", "LINE", line)
    scorer = "a file, FILE.py:NAME, a folder or a class's zip; with --command, a file for its {}"
    check = command("check", "find the bug in a scorer, and mark it", "SCORER", scorer, "*")
    check.add_argument("--command", help="a program that reads a game a line and prints its score")
    check.add_argument("--marks", action="store_true", help="give marks, not pin counts")
    check.add_argument("--adapter", metavar="FILE.py", help="it defines score(submission, rolls)")
    entry = "mark just this file and name, in every submission"
    check.add_argument("--entry", type=file_and_name, metavar="FILE.py:NAME", help=entry)
    check.add_argument("--exercises", metavar="FILE.py", help="it defines your own EXERCISES")
    were_set = "the notebooks that were set, as in 2,2a,3; a missing one counts 0"
    check.add_argument("--notebooks", type=listed, default=(), metavar="N,...", help=were_set)
    add_marking_options(check, timeout=30)
    tests = "a file of unittest or pytest tests, a folder, or a class's zip"
    grade = command("grade", "mark tests by the bugs they catch", "TESTS", tests)
    grade.add_argument("--by-test", action="store_true", help="show which test catches which bug")
    add_marking_options(grade, timeout=120)
    homework = command("homework", "write a kata", "DIR", "where to write it", 1)
    game = homework.add_mutually_exclusive_group(required=True)
    game.add_argument("--seed", type=int, help="new rules: the same seed, the same kata")
    game.add_argument("--ten-pin", action="store_true", help="the usual kata, for a workshop")
    course = command("course", "write the notebooks of the course", "DIR", "where to write them", 1)
    course.add_argument("--no-solutions", action="store_true", help="leave the solutions out")
    course.add_argument("--site", action="store_true", help="build a web site that runs them")
    words = "how a scorer must work: recursive, pure, functional, result"
    cap = "the highest mark of an answer that lacks a word of --style"
    for one in (check, homework):
        one.add_argument("--style", type=style_words, default=(), metavar="WORD,...", help=words)
        one.add_argument("--style-cap", type=mark, metavar="N", help=cap)
    for one in (score, card, stats, play, explain, check, grade):
        one.add_argument("--rules", action=ReadRules, default=TEN_PIN, help=CHOICES)
        one.set_defaults(rules_word=None)
    return parser


def add_marking_options(parser: ArgumentParser, timeout: int) -> None:
    parser.add_argument("--validation", action="store_true", help="bad games must be refused too")
    each = f"for each submission (default: {timeout})"
    parser.add_argument("--timeout", type=seconds, default=timeout, metavar="SECONDS", help=each)
    parser.add_argument("--format", choices=GRADEBOOKS, default="text", help="(default: text)")
    parser.add_argument(
        "--reports", metavar="DIR", help="also write a report for each, and a summary"
    )
    roster = "give Moodle's worksheet or Canvas's gradebook back, with the marks"
    parser.add_argument("--roster", metavar="FILE.csv", help=roster)
    parser.add_argument("--column", metavar="NAME", help="the roster's column for the marks")
    parser.add_argument("--feedback", metavar="NAME", help="the roster's column for the reports")
    keep = "leave grades and files that are already there, or replace them (default: keep)"
    parser.add_argument("--keep", action=BooleanOptionalAction, default=True, help=keep)
    parser.add_argument("--output", metavar="FILE", help="write the result to this new file, whole")


def listed(word: str) -> tuple[str, ...]:
    """The words between the commas. PowerShell turns the commas into spaces."""
    return tuple(dict.fromkeys(word.lower().replace(",", " ").split()))


def style_words(word: str) -> tuple[str, ...]:
    from bowling.watching.style import WORDS

    words = listed(word)
    if not words or not WORDS.keys() >= set(words):
        raise ArgumentTypeError(f"give some of {', '.join(WORDS)}")
    return words


def file_and_name(word: str) -> str:
    file, _, name = word.rpartition(":")
    if not file.endswith((".py", ".ipynb")) or not name.isidentifier():
        raise ArgumentTypeError("give a file and a name, as in kata.py:score")
    return word


def mark(word: str) -> int:
    if not 0 <= int(word) <= 100:
        raise ArgumentTypeError("give a mark from 0 to 100")
    return int(word)


def seconds(word: str) -> float:
    if not 0 < float(word) <= 86_400:
        raise ArgumentTypeError("give a time above 0 and up to 86400")
    return float(word)


def read_arguments(argv: Sequence[str]) -> Namespace:
    """The options of a call. A wrong call ends here, with status 2."""
    return make_parser().parse_args([shield(word) for word in argv])


def shield(word: str) -> str:
    """Put a space before marks such as "--" and "-5", or argparse would take them for options."""
    return f" {word}" if word.startswith("-") and not OPTION.fullmatch(word) else word


def unshield(word: str) -> str:
    return word[1:] if word.startswith(" -") else word
