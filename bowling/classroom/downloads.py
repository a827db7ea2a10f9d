"""A download from Moodle or Canvas: its names, and one student's files put back together.

Zips are opened within limits, and nothing is written outside the folder that is given.
"""

import re
import shutil
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile

from bowling.errors.quoting import printable
from bowling.marking.files import LARGEST_DATA, OF_TOOLS, PYTHON, files_in

# A folder for each student, or with the option for that turned off, a prefix to each file.
# Its "Default group" has no id.
MOODLE = re.compile(r"(?P<student>.*?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+(?:_(?P<file>.*))?")
# A name may have combining marks, and a group's may end in a small number, as in "team_1".
CANVAS = re.compile(
    r"(?P<student>[^\s.]*?(?:_\d\d?(?=_\d+_\d{3,}_))?)(?:_?LATE)?_?"
    r"(?P<id>(?<=_)\d+|anon_[^\W_]+)_(?:\d+_(?P<file>.+)|(?:text|link)\.html)"
)
# Canvas adds -1 to a name that was used before, and in the end a UUID.
RESUBMITTED = re.compile(r"-(\d+|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})(?=(\.\w+)+$)")
SAVED_AS_TEXT = re.compile(r"(?i)\.(py|ipynb)(?:\.txt|\.json)?$")
MOST_NESTED = 3  # Zips inside each other, in one student's work.
STUDENTS_MEGABYTES, STUDENTS_FILES = 100, 5000
MEGABYTE = 1_000_000
DAMAGED = (BadZipFile, OSError, EOFError, RuntimeError, ValueError, zlib.error)


class ClassEntry(NamedTuple):
    """A file or a folder. Its label is its path as the teacher knows it, perhaps inside a zip."""

    path: Path
    label: str
    problem: str = ""


class Sender(NamedTuple):
    student: str
    student_id: str | None
    file: str  # Its name as the student gave it, or "".


def sender_of(entry: ClassEntry, asked_for: str = "") -> Sender | None:
    """Who sent this, if it has the name that Moodle or Canvas would give it.

    The file that the teacher has `asked_for` keeps its name, even one such as hw-3.py.
    """
    if found := MOODLE.fullmatch(entry.path.name):
        return Sender(found["student"], found["id"], found["file"] or "")
    if (found := CANVAS.fullmatch(entry.path.name)) and not entry.path.is_dir():
        name = asked_for if found["file"] == asked_for else RESUBMITTED.sub("", found["file"] or "")
        return Sender(found["student"] or found["id"], found["id"], name)
    return None


def is_a_download(entries: Sequence[ClassEntry]) -> bool:
    """One name could look like Canvas's by chance, so most of the work must have such a name."""
    work = [one for one in entries if one.path.is_dir() or is_work(one.path) or sender_of(one)]
    named = [one for one in work if sender_of(one)]
    return any(MOODLE.fullmatch(one.path.name) for one in named) or 2 * len(named) > len(work)


def is_work(file: Path) -> bool:
    return is_a_zip(file) or bool(SAVED_AS_TEXT.search(file.name))


def is_a_zip(file: Path) -> bool:
    return file.suffix.lower() == ".zip" and file.is_file()


def is_wrapped(path: Path) -> bool:
    """Is there Python in it that cannot be imported as it lies?"""
    return any(is_work(file) and file.suffix not in PYTHON for file in files_in(path))


def put_together(
    entries: Sequence[ClassEntry], folder: Path, has_senders: bool, asked_for: str
) -> dict[str, str]:
    """Copy the entries into one folder under the student's own names, with their zips opened.

    Gives the label of each file there. Raises `BadArchive`.
    """
    labels: dict[str, str] = {}
    budget = UnzipBudget(STUDENTS_MEGABYTES, STUDENTS_FILES)

    def add(file: Path, target: Path, label: str, depth: int) -> None:
        target = free_path(
            target.with_name(SAVED_AS_TEXT.sub(lambda end: f".{end[1].lower()}", target.name))
        )
        target.parent.mkdir(parents=True, exist_ok=True)
        if not is_a_zip(file):
            is_wanted = target.suffix in PYTHON or file.stat().st_size <= LARGEST_DATA
            shutil.copyfile(file, target) if is_wanted else target.touch()
            labels[str(target)] = label
            return
        if depth == MOST_NESTED:
            raise BadArchive(f"It has more than {MOST_NESTED} zips inside each other.")
        opened = free_path(folder.with_name("opened"))
        for problem in unpack(file, opened, budget).values():
            raise BadArchive(problem)
        inside = free_path(target.with_name(f"zip of {target.stem}"))
        for one in files_in(opened):
            name = one.relative_to(opened)
            add(one, inside / name, f"{label}/{name.as_posix()}", depth + 1)

    folder.mkdir(parents=True)
    for entry in entries:
        sender = sender_of(entry, asked_for) if has_senders else None
        if entry.path.is_file():
            name = sender.file if sender and sender.file.strip(".") else entry.path.name
            add(entry.path, folder / name, entry.label, 0)
        for file in files_in(entry.path) if entry.path.is_dir() else ():
            inner = file.relative_to(entry.path)
            add(file, folder / inner, f"{entry.label}/{inner.as_posix()}", 0)
    return labels


def free_path(path: Path) -> Path:
    """No file of a student's takes the place of another."""
    return free_path(path.with_stem(f"{path.stem}+")) if path.exists() else path


class BadArchive(Exception):
    """It says why an archive was not opened."""


@dataclass
class UnzipBudget:
    """What may still be unpacked. All the zips of one student share one."""

    megabytes: int
    files: int
    bytes_used: int = 0
    files_used: int = 0

    def take(self, name: str, size: int, files: int) -> None:
        self.bytes_used, self.files_used = self.bytes_used + size, self.files_used + files
        if self.bytes_used > self.megabytes * MEGABYTE or self.files_used > self.files:
            limit = f"{self.megabytes:,} MB and {self.files:,} files"
            raise BadArchive(f"{name} is too large. The limit is {limit}, unpacked.")


def unpack(archive: Path, folder: Path, budget: UnzipBudget) -> dict[str, str]:
    """Gives the entries at its top that could not be read whole, each with the reason.

    `zipfile` drops the `..` and the root of a name, makes no link, and reads no more than the size
    that a member states.
    """
    name, damaged = printable(archive.name), {}
    try:
        with ZipFile(archive) as opened:
            for member in opened.infolist():
                member.filename = member.filename.replace("\\", "/")  # As PowerShell wrote them.
            wanted = [one for one in opened.infolist() if not is_of_tools(one.filename)]
            budget.take(name, sum(one.file_size for one in wanted), len(wanted))
            folder.mkdir(parents=True, exist_ok=True)
            for member in wanted:
                try:
                    opened.extract(member, folder)
                except DAMAGED as error:
                    why = getattr(error, "strerror", None) or "it is damaged, or has a password"
                    top = member.filename.lstrip("./").partition("/")[0]
                    damaged[top] = printable(f"{member.filename} in {name} cannot be read: {why}.")
    except DAMAGED:
        raise BadArchive(f"{name} is no zip file, or is damaged.") from None
    return damaged


def is_of_tools(member: str) -> bool:
    """A virtual environment would use up the room. At the top, such a name may be a student's."""
    folders = [part for part in member.split("/")[:-1] if part not in (".", "..")]
    return any(map(OF_TOOLS.fullmatch, folders[1:])) or folders[:1] in (
        ["__MACOSX"],
        [".venv"],
        [".git"],
    )
