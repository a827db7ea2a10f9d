"""Which submissions the arguments stand for: files, folders, wildcards, or a whole class."""

import glob
import os
import re
from collections.abc import Callable, Sequence
from pathlib import Path

from bowling.cli.marking.jobs import split_name
from bowling.course.submitted import exercises_of
from bowling.testing.marking.files import code_files, files_of_tests, python_files, text_of
from bowling.watching.notebooks import code_cells

PARTS_OF_ONE = ("src", "lib", "app", "test", "tests", "docs", "examples", "notebooks")
OLD_HELPERS = ("checks.py", "property_checks.py", "other_games.py")  # Of the first notebooks.


def expanded(words: Sequence[str]) -> list[str]:
    """cmd.exe and PowerShell leave wildcards to the program."""
    found = []
    for word in words:
        path, name = split_name(word)
        matches = [] if os.path.exists(path) else sorted(glob.glob(path, recursive=True))
        found += [f"{match}:{name}" if name else match for match in matches] or [word]
    return found


def submissions(words: Sequence[str]) -> list[str]:
    """A folder is one submission. A lone folder may instead be a class, with one in each entry."""
    found = expanded(words)
    is_all_course = len(found) == 1 and course_notebooks(found[0])
    return found if is_all_course else class_in(found, code_files)


def course_notebooks(word: str) -> list[str]:
    """The course's notebook of this path. Or those of this folder, if it has no other work."""
    files = [file for file in python_files(Path(word)) if file.name not in OLD_HELPERS]
    is_all_course = all(exercises_of(code_cells(text_of(file))) for file in files)
    return [str(file) for file in files] if is_all_course else []


def suites(words: Sequence[str]) -> list[str]:
    return class_in(expanded(words), files_of_tests)


def class_in(words: list[str], files_of: Callable[[Path], list[Path]]) -> list[str]:
    """The entries of a lone folder, if two or more hold work and none imports the others."""
    if len(words) != 1 or not os.path.isdir(words[0]) or Path(words[0], "__init__.py").exists():
        return words
    folder = Path(words[0])
    parts = {file: file.relative_to(folder).parts[0] for file in files_of(folder)}
    texts = {file: text_of(file) for file in parts}

    def is_imported(entry: str) -> bool:
        pattern = rf"^\s*(from|import)\b.*\b{re.escape(Path(entry).stem)}\b"
        beside = (file for file, part in parts.items() if part != entry and file.parent == folder)
        return any(re.search(pattern, texts[file], re.MULTILINE) for file in beside)

    entries = [one for one in dict.fromkeys(parts.values()) if one not in PARTS_OF_ONE]
    own = [os.path.join(words[0], entry) for entry in sorted(entries) if not is_imported(entry)]
    return own if len(own) > 1 else words
