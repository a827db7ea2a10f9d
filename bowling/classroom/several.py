"""What a hand-in gets if it has several answers. We never take the best of them."""

import os
from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath

from bowling.classroom.jobs import Record
from bowling.classroom.submissions import HandIn
from bowling.errors.quoting import printable


def one_record(
    answers: Mapping[str, Record], hand_in: HandIn, how_to_choose: str = "keep only one"
) -> Record:
    """`answers` has the record of each, by its path from the hand-in.

    They may be the work of several students. So they share a mark only if we know who sent them.
    """
    first, *others = answers.values()
    if not others:
        return first
    results = "; ".join(f"{name}: {result_of(record)}" for name, record in answers.items())
    marks = {record.get("mark") for record in answers.values()}
    if hand_in.is_one_students and len(marks) == 1 and None not in marks:
        is_guessed = any(record.get("rests_on_a_guess") for record in answers.values())
        record = {**first, "rests_on_a_guess": True} if is_guessed else first
        return with_note(record, f"Note: all its answers get the same mark. {results}.")
    message = (
        f"It has {len(answers)} answers, so it gets no mark. {results}. "
        f"To choose, {how_to_choose}. {about_a_class(list(answers), hand_in)}"
    )
    return {"status": "error", "message": printable(message)}


def result_of(record: Record) -> str:
    return ", ".join(
        str(record[part]) for part in ("status", "mark") if record.get(part) is not None
    )


def about_a_class(paths: Sequence[str], hand_in: HandIn) -> str:
    """How to mark the answers as the work of several students, if they may be that."""
    files = {PurePosixPath(path.partition(":")[0]) for path in paths}
    if hand_in.is_one_students or len(files) == 1:
        return ""
    shared = os.path.commonpath([file.parent for file in files])
    folder = os.path.join(hand_in.label.removesuffix(".zip"), shared, "*")
    unpack = "unpack the zip, and " if ".zip" in hand_in.label.lower() else ""
    return (
        f"If they are the work of several students, {unpack}give what is in their folder: {folder}"
    )


def beside_unmarked(record: Record, unmarked: Sequence[str]) -> Record:
    """An answer that cannot be marked may be the student's own, beside the teacher's example."""
    if not unmarked:
        return record
    note = f"Note: {', '.join(unmarked)} could not be marked, and may be the real answer."
    return with_note({**record, "rests_on_a_guess": True}, note)


def with_note(record: Record, note: str) -> Record:
    """A report may already have the earlier notes in it."""
    earlier = record.get("note")
    every = " ".join(filter(None, [earlier, printable(note)])) or None
    if earlier and record.get("report"):
        record = {**record, "report": record["report"].replace(earlier, every)}
    return {**record, "note": every}
