"""`bowling course DIR` and `bowling homework DIR`. Neither touches a file that is there."""

import os
from argparse import Namespace
from collections.abc import Mapping
from pathlib import Path
from subprocess import CalledProcessError

from bowling.cli.console import OK, WRONG_CALL, complain, missing_extra, quoted
from bowling.course.handout import notebooks, write_whole
from bowling.course.site import build_site
from bowling.errors.quoting import printable

STYLE_CAP = 50  # In a homework on recursion, a loop should get less than a recursion with a slip.
LAST_LINES = 5  # Of the output of a tool that has failed.


def run_course(options: Namespace) -> int:
    folder, texts = Path(options.words[0]), notebooks(with_solutions=not options.no_solutions)
    if folder.exists() and not folder.is_dir():
        return complain(f"{printable(str(folder))} is a file. Give a folder.", WRONG_CALL)
    if options.site:
        return write_site(folder, texts)
    kept = [name for name in texts if os.path.lexists(folder / name)]
    write_whole(folder, {name: text for name, text in texts.items() if name not in kept})
    print(f"Wrote {len(texts) - len(kept)} of {len(texts)} notebooks.")
    if kept:
        print(f"Already there, and left as they were: {', '.join(kept)}.")
    solved = [name for name in kept if options.no_solutions and has_solutions(folder / name)]
    if solved:
        problem = f"The solutions are still in {', '.join(solved)}. Give a new folder."
        return complain(problem, WRONG_CALL)
    print("To open them: jupyter lab", quoted(folder.as_posix(), "utf-8"))
    return OK


def has_solutions(notebook: Path) -> bool:
    return notebook.is_file() and b"<summary>A solution</summary>" in notebook.read_bytes()


def write_site(folder: Path, notebooks: Mapping[str, str]) -> int:
    if problem := missing_extra("jupyterlite_pyodide_kernel", "ipywidgets", "pip", extra="site"):
        return complain(problem, WRONG_CALL)
    if any(folder.glob("*")):
        return complain(f"{printable(str(folder))} is not empty. Give a new folder.", WRONG_CALL)
    try:
        build_site(folder, notebooks)
    except CalledProcessError as error:
        said = map(printable, error.stdout.splitlines()[-LAST_LINES:])
        return complain("\n".join([f"No site was built. {error.cmd[2]} said:", *said]), WRONG_CALL)
    print("Built the site. Copy the folder to any web server. To look at it first:")
    print("python -m http.server --directory", quoted(folder.as_posix(), "utf-8"))
    return OK


def run_homework(options: Namespace) -> int:
    from bowling.classroom.homework import files_for

    folder, files = Path(options.words[0]), files_for(options.seed, options.style)
    if taken := [name for name in files if (folder / name).exists()]:
        problem = f"{printable(str(folder))} already has {', '.join(taken)}. Nothing was written."
        return complain(problem, WRONG_CALL)
    write_whole(folder, files)
    print("Give the students README.md, kata.py and test_kata.py. To mark their answers:")
    rules = quoted((folder / "rules.py").as_posix(), "utf-8")
    cap = STYLE_CAP if options.style_cap is None else options.style_cap
    style = ["--style", ",".join(options.style), "--style-cap", cap] if options.style else []
    print("bowling check --rules", rules, "--entry kata.py:score", *style, "SUBMISSIONS")
    return OK
