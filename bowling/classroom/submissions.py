"""Which hand-ins the arguments stand for: files, folders, wildcards, a class, or its download.

The law: each entry of a class is part of exactly one hand-in, or is skipped with a reason.
"""

import glob
import os
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path
from typing import NamedTuple

from toolz import groupby

from bowling.classroom.downloads import (
    BadArchive,
    ClassEntry,
    UnzipBudget,
    is_a_download,
    is_a_zip,
    is_work,
    is_wrapped,
    put_together,
    sender_of,
    unpack,
)
from bowling.classroom.jobs import split_name
from bowling.marking.files import (
    PYTHON,
    files_in,
    imported_names,
    is_of_tests,
    is_package,
    python_files,
)

FilesToMark = Callable[[Path], list[Path]]

PARTS_OF_ONE = ("src", "lib", "app", "test", "tests", "docs", "examples", "notebooks")
OF_THE_KATA = re.compile(
    r"(?i)(test_)?(kata|bowling(_?game)?|game|scor(e|er|ing)|main|solution|draft)\.(py|ipynb)"
)
CLASS_MEGABYTES, CLASS_FILES = 1000, 50_000
MOST_LISTED = 8


class CannotTell(Exception):
    """An argument can be read in two ways. It says how to choose."""


@dataclass(frozen=True)
class HandIn:
    """One student's work. `word` is where it lies now, and `problem` why it cannot be marked."""

    entries: Sequence[str]  # The label of each entry.
    word: str
    student: str | None = None
    student_id: str | None = None
    problem: str = ""
    labels: dict[str, str] = field(default_factory=dict)  # The old names of moved files.
    is_one_students: bool = False  # A download or Gradescope says so. A plain folder may not be.

    @property
    def label(self) -> str:
        return self.entries[0]


class Skip(NamedTuple):
    label: str
    reason: str


def expanded(words: Sequence[str]) -> list[str]:
    """cmd.exe and PowerShell leave wildcards to the program."""
    found = []
    for word in words:
        path, name = split_name(word)
        matches = [] if os.path.exists(path) else sorted(glob.glob(path, recursive=True))
        found += [f"{match}:{name}" if name else match for match in matches] or [word]
    return found


@dataclass
class Reader:
    """`files_to_mark` gives those of a file or a folder. What we unpack goes under `scratch`."""

    files_to_mark: FilesToMark
    lacks: str  # The sentence for a hand-in that has none.
    scratch: Path
    entry_file: str = ""  # The file that the teacher has asked for, if any.
    imports: dict[Path, set[str]] = field(default_factory=dict)
    numbers: Iterator[int] = field(default_factory=count)

    def hand_ins(self, words: Sequence[str]) -> list[HandIn | Skip]:
        """A folder is one hand-in, unless it is a download or a class. Raises `CannotTell`."""
        given = [ClassEntry(Path(word), word) for word in expanded(words)]
        are_from_a_download, names = is_a_download(given), Counter(map(name_in, given))
        found: list[HandIn | Skip] = []
        loose = []
        for entry in given:
            if are_from_a_download and sender_of(entry):
                loose.append(entry)
                continue
            opened, inside = self.open(entry)
            if is_a_download(inside):
                found += self.of_class(inside)
            elif self.is_a_class(opened, inside):
                refuse_if_it_may_be_one_students(entry, inside)
                found += self.of_class(inside)
            else:
                is_a_name = names[name_in(entry)] == 1
                found.append(self.of_entry(opened, name_in(entry) if is_a_name else None))
        return self.of_class(loose) + found

    def as_one(self, words: Sequence[str]) -> HandIn:
        """All that one student has uploaded."""
        given = [ClassEntry(Path(word), word) for word in expanded(words)]
        upload = self.of_entry(given[0], None) if len(given) == 1 else self.gathered(given)
        return replace(upload, is_one_students=True)

    def open(self, entry: ClassEntry) -> tuple[ClassEntry, list[ClassEntry]]:
        """The entry, unpacked if it is a zip, and what is in it."""
        damaged: dict[str, str] = {}
        if is_a_zip(entry.path):
            folder = self.new_folder(entry.path.stem)
            try:
                damaged = unpack(entry.path, folder, UnzipBudget(CLASS_MEGABYTES, CLASS_FILES))
            except BadArchive as error:
                return entry._replace(problem=str(error)), []
            entry = ClassEntry(folder, entry.label, " ".join(damaged.values()))
        names = (
            sorted({*os.listdir(entry.path), *damaged})
            if os.access(entry.path, os.R_OK) and entry.path.is_dir()
            else []
        )
        inside = [
            ClassEntry(entry.path / name, os.path.join(entry.label, name), damaged.get(name, ""))
            for name in names
        ]
        match [one for one in inside if not is_clutter(one)]:
            case [only] if is_only_a_wrapper(only, self.scratch):  # As when a folder is zipped.
                deeper, in_it = self.open(only)
                if is_a_download(in_it) or self.is_a_class(deeper, in_it):
                    return deeper, in_it
        return entry, inside

    def is_a_class(self, folder: ClassEntry, inside: list[ClassEntry]) -> bool:
        """Two or more entries hold work of their own, or it has nothing but people's folders."""
        own = [
            one
            for one in inside
            if not self.why_skipped(one, inside) and one.path.name not in PARTS_OF_ONE
        ]
        working = [one for one in own if self.files_to_mark(one.path) or is_wrapped(one.path)]
        has_the_entry = self.entry_file and (folder.path / self.entry_file).is_file()
        if has_the_entry and not any(one.path.is_dir() or is_a_zip(one.path) for one in working):
            return False
        is_all_folders = all(one.path.is_dir() for one in own) and not any(
            one.path.name in PARTS_OF_ONE for one in inside
        )
        return not is_package(folder.path) and len(own if is_all_folders else working) > 1

    def of_class(self, entries: list[ClassEntry]) -> list[HandIn | Skip]:
        senders = (
            {one: sender_of(one) for one in entries if not is_clutter(one)}
            if is_a_download(entries)
            else {}
        )

        def whose(entry: ClassEntry) -> object:
            sender = senders.get(entry)
            return (sender.student, sender.student_id) if sender else entry

        found: list[HandIn | Skip] = []
        for own in groupby(whose, entries).values():
            if sender := senders.get(own[0]):
                gathered = self.gathered(own, has_senders=True)
                found.append(
                    replace(gathered, student=sender.student, student_id=sender.student_id)
                )
            elif reason := self.why_skipped(own[0], entries):
                found.append(Skip(own[0].label, reason))
            else:
                found.append(self.of_entry(own[0], name_in(own[0])))
        return found

    def why_skipped(self, entry: ClassEntry, beside: list[ClassEntry]) -> str | None:
        if is_clutter(entry):
            return "a tool left it there"
        if entry.problem:
            return None
        if not entry.path.is_dir() and not is_work(entry.path):
            return "it is not Python"
        name = entry.path.name.removesuffix(".py")
        if name in sys.stdlib_module_names:
            return None
        for other in beside:
            if other != entry and name in self.first_names_imported(other.path):
                return f"{other.path.name} imports it"
        is_for_tools = entry.path.name in ("setup.py", "conftest.py")
        is_other_work = (
            entry.path.suffix == ".py"
            and is_of_tests(entry.path, entry.path.parent)
            and not self.files_to_mark(entry.path)
        )
        return "it holds tests or settings" if is_for_tools or is_other_work else None

    def first_names_imported(self, path: Path) -> set[str]:
        if path not in self.imports:
            names = imported_names(path) if path.suffix in PYTHON and path.is_file() else set()
            self.imports[path] = {name.partition(".")[0] for name in names}
        return self.imports[path]

    def of_entry(self, entry: ClassEntry, student: str | None) -> HandIn:
        if entry.problem or is_wrapped(entry.path):
            return replace(self.gathered([entry]), student=student)
        is_moved = entry.path.is_relative_to(self.scratch)
        word = str(entry.path) if is_moved else entry.label
        labels = (
            {
                str(file): os.path.normpath(
                    os.path.join(entry.label, os.path.relpath(file, entry.path))
                )
                for file in python_files(entry.path)
            }
            if is_moved
            else {}
        )
        problem = self.nothing_to_mark(entry.path) if entry.path.is_dir() else ""
        return HandIn([entry.label], word, student, problem=problem, labels=labels)

    def gathered(self, entries: Sequence[ClassEntry], has_senders: bool = False) -> HandIn:
        folder = self.new_folder("work")
        hand_in = HandIn([one.label for one in entries], str(folder), is_one_students=has_senders)
        if problem := " ".join(one.problem for one in entries if one.problem):
            return replace(hand_in, problem=problem)
        try:
            labels = put_together(entries, folder, has_senders, Path(self.entry_file).name)
        except BadArchive as error:
            return replace(hand_in, problem=str(error))
        except OSError as error:
            return replace(hand_in, problem=f"Its files cannot be read: {error.strerror}.")
        return replace(hand_in, labels=labels, problem=self.nothing_to_mark(folder))

    def nothing_to_mark(self, folder: Path) -> str:
        if self.files_to_mark(folder):
            return ""
        return f"{self.lacks} {what_it_has(folder)}"

    def new_folder(self, name: str) -> Path:
        return self.scratch / str(next(self.numbers)) / name


def refuse_if_it_may_be_one_students(folder: ClassEntry, inside: list[ClassEntry]) -> None:
    """In a class, each piece of work is called after a student, and not after the kata."""
    for name in (one.path.name for one in inside if OF_THE_KATA.fullmatch(one.path.name)):
        raise CannotTell(
            f"{folder.label} has several pieces of work, and one is called {name}. So it could be "
            f"a class, or one student's work. For a class, give what is in it: "
            f"{os.path.join(folder.label.removesuffix('.zip'), '*')}. For one student, give the "
            "folder that holds all the students, or name the file with --entry."
        )


def what_it_has(path: Path) -> str:
    names = [file.name for file in files_in(path)]
    more = f" and {len(names) - MOST_LISTED:,} more" if names[MOST_LISTED:] else ""
    return f"It has only {', '.join(names[:MOST_LISTED])}{more}." if names else "It is empty."


def name_in(entry: ClassEntry) -> str:
    """The student's name, where the entry is called after them."""
    name = Path(split_name(entry.label)[0]).name
    return name if entry.path.is_dir() else re.sub(r"(?i)(\.(py|ipynb|txt|zip))+$", "", name)


def is_clutter(entry: ClassEntry) -> bool:
    """A student may be called Env."""
    name = entry.path.name
    return (
        name.startswith(".")
        or name in ("__pycache__", "__MACOSX", "node_modules")
        or (entry.path / "pyvenv.cfg").exists()
    )


def is_only_a_wrapper(entry: ClassEntry, scratch: Path) -> bool:
    is_ours = entry.path.is_relative_to(scratch)
    return entry.path.is_dir() and is_ours and not sender_of(entry) and not entry.problem
