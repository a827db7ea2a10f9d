"""The files of `--output` and `--reports`. Nothing is replaced unless the user asks for that."""

import io
import os
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, redirect_stdout
from pathlib import Path
from tempfile import TemporaryFile

from bowling.classroom.batch import record_for
from bowling.classroom.downloads import ClassEntry, is_work, sender_of
from bowling.classroom.gradebook import report_names, reports_of
from bowling.classroom.jobs import Columns, Record, split_name
from bowling.classroom.submissions import HandIn, expanded
from bowling.cli.console import WRONG_CALL, complain
from bowling.course.handout import write_whole
from bowling.errors.quoting import printable

REPLACE = "or --no-keep to replace files and grades"


def why_not_written(hand_ins: Sequence[HandIn], columns: Columns, options: Namespace) -> str | None:
    """Nobody should wait for the marks, only to hear that they cannot be written."""
    given = [Path(split_name(word)[0]) for word in expanded(options.words)]
    missing = [str(path) for path in given if not path.exists()]
    if missing and (options.output or options.reports):
        return f"There is no {', '.join(missing)}. Nothing was marked, and nothing was written."
    if options.output:
        if os.path.isdir(output := Path(options.output)):
            return f"{output} is a folder. Give --output a file."
        if os.path.lexists(output) and may_be_a_submission(output, given, hand_ins):
            return (
                f"{output} may be a student's work. Nothing was marked. Give --output a new file."
            )
        if os.path.lexists(output) and options.keep:
            return f"{output} is already there. Nothing was marked. Give a new file, {REPLACE}."
        make_sure_of(output.parent)
    if options.reports:
        make_sure_of(folder := Path(options.reports))
        names = report_names([record_for(one, {}, columns) for one in hand_ins])
        taken = ", ".join(name for name in names if os.path.lexists(folder / name))
        if taken and options.keep:
            return (
                f"{folder} already has {taken}. Nothing was marked. Give a new folder, {REPLACE}."
            )
    return None


def may_be_a_submission(file: Path, given: Sequence[Path], hand_ins: Sequence[HandIn]) -> bool:
    """After `--output class/*`, the shell has made the first student's file the output.

    That file is then not among those that were given, but it lies beside them.
    """
    file = file.resolve()
    places = (file, *file.parents)
    entries = {Path(split_name(label)[0]).resolve() for one in hand_ins for label in one.entries}
    neighbours = {(one.resolve().parent, one.suffix) for one in given if one.is_file()}
    return (
        is_work(file)
        or (file.parent, file.suffix) in neighbours
        or not entries.isdisjoint(places)
        or any(sender_of(ClassEntry(place, "")) for place in places[:2])
    )


def make_sure_of(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(folder)) from error


@contextmanager
def caught_for(file: str | None) -> Iterator[io.BytesIO]:
    """If there is a file, what is printed inside the block is kept for it."""
    printed = io.BytesIO()
    stream = io.TextIOWrapper(printed, "utf-8", "replace", write_through=True)
    with redirect_stdout(stream) if file else nullcontext():
        yield printed
    stream.detach()


def write_output(file: Path, data: bytes, is_whole: bool) -> None:
    """After Ctrl-C, the marks of a part of the class do not replace those of all of it."""
    if not is_whole and file.exists():
        sys.stdout.buffer.write(data)
        print(printable(f"{file} was left as it is."), file=sys.stderr)
    elif data:
        write_whole(file.parent, {file.name: data})


def write_reports(folder: Path, records: list[Record], columns: Columns) -> bool:
    """One report that fails does not cost the others."""
    is_all_written = True
    for name, text in reports_of(records, columns).items():
        try:
            (folder / name).write_text(text, "utf-8", "replace")
        except OSError as error:
            is_all_written = False
            complain(printable(f"{folder / name} cannot be written: {error.strerror}."), WRONG_CALL)
    return is_all_written
