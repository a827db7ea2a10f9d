"""`bowling homework DIR --seed N`: the files of a fresh kata."""

from argparse import Namespace
from pathlib import Path

from bowling.cli.output import OK, WRONG_CALL, complain, missing_extra
from bowling.cli.words import quoted
from bowling.cli.writing import write_whole
from bowling.errors.quoting import printable


def run(options: Namespace) -> int:
    if problem := missing_extra("hypothesis"):
        return complain(problem, WRONG_CALL)
    from bowling.testing.homework.handout import files_for

    folder, files = Path(options.words[0]), files_for(options.seed, options.style)
    if taken := [name for name in files if (folder / name).exists()]:
        problem = f"{printable(str(folder))} already has {', '.join(taken)}. Nothing was written."
        return complain(problem, WRONG_CALL)
    write_whole(folder, files)
    print("Give the students README.md, kata.py and test_kata.py. To mark their answers:")
    rules = quoted((folder / "rules.py").as_posix(), "utf-8")
    style = ["--style", ",".join(options.style)] if options.style else []
    print("bowling check --rules", rules, *style, "SUBMISSIONS")
    return OK
