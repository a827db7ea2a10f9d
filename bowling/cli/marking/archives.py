"""Open a zip within limits. Nothing is written outside the folder that is given."""

import zlib
from dataclasses import dataclass
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from bowling.errors.quoting import printable
from bowling.testing.marking.files import OF_TOOLS

MEGABYTE = 1_000_000
DAMAGED = (BadZipFile, OSError, EOFError, RuntimeError, ValueError, zlib.error)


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
