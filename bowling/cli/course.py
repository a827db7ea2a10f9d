"""`bowling course DIR`: the notebooks. A file that is already there is never touched."""

import os
from argparse import Namespace
from pathlib import Path

from bowling.cli.output import OK, WRONG_CALL, complain
from bowling.cli.site import build_site
from bowling.cli.words import quoted
from bowling.cli.writing import write_whole
from bowling.course.handout import notebooks
from bowling.errors.quoting import printable


def run(options: Namespace) -> int:
    folder, texts = Path(options.words[0]), notebooks(with_solutions=not options.no_solutions)
    if folder.exists() and not folder.is_dir():
        return complain(f"{printable(str(folder))} is a file. Give a folder.", WRONG_CALL)
    if options.site:
        return build_site(folder, texts)
    kept = [name for name in texts if os.path.lexists(folder / name)]
    write_whole(folder, {name: text for name, text in texts.items() if name not in kept})
    print(f"Wrote {len(texts) - len(kept)} of {len(texts)} notebooks.")
    if kept:
        print(f"Already there, and left as they were: {', '.join(kept)}.")
    print("To open them: jupyter lab", quoted(folder.as_posix(), "utf-8"))
    return OK
