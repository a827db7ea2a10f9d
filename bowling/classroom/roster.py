"""Moodle's grading worksheet or Canvas's gradebook export, given back with the marks filled in."""

import csv
import html
import io
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from bowling.classroom.gradebook import report_of
from bowling.classroom.jobs import Record
from bowling.errors.quoting import brief, printable
from bowling.sheets.sources import encoding_of

ASSIGNMENT = re.compile(r"(.*) \(\d+\)")  # Canvas adds the id of an assignment to its title.
NOT_TO_BE_MARKED = ("EX", "N/A")  # Canvas's words for a student who is excused, or was not asked.
NO_ROSTER = "This is neither Moodle's grading worksheet nor Canvas's gradebook export."


class BadRoster(Exception):
    """It says why a roster cannot be filled in."""


@dataclass(frozen=True)
class Student:
    row: int
    student_id: str
    name: str
    group: str
    maximum: str


@dataclass(frozen=True)
class Roster:
    rows: list[list[str]]
    students: list[Student]
    mark_at: int
    feedback_at: int | None
    delimiter: str
    line_end: str
    has_a_bom: bool


def read_roster(path: str, column: str | None) -> Roster:
    try:
        data = Path(path).read_bytes()
        text = data.decode(encoding_of(data))
        first_line = text.partition("\n")[0]
        delimiter = max(",;\t", key=first_line.count)
        rows = list(
            csv.reader(io.StringIO(text.removeprefix("\ufeff"), newline=""), delimiter=delimiter)
        )
    except OSError as error:
        raise BadRoster(f"{error.strerror}.") from None
    except (UnicodeError, csv.Error):
        raise BadRoster(NO_ROSTER) from None
    header = [name.strip().casefold() for name in rows[0]] if rows else []
    rows = [row + [""] * (len(header) - len(row)) if row else row for row in rows]
    read = read_canvas if {"id", "section"} <= {*header} else read_moodle
    mark_at, students = read(rows, header, column)
    if not students:
        raise BadRoster(NO_ROSTER)
    for student in students:
        if not re.fullmatch(r"\d+([.,]\d+)?", student.maximum):
            raise BadRoster(f"Row {student.row + 1} has no maximum, but {brief(student.maximum)}.")
    feedback_at = header.index("feedback comments") if "feedback comments" in header else None
    line_end = "\r\n" if first_line.endswith("\r") else "\n"
    return Roster(
        rows, students, mark_at, feedback_at, delimiter, line_end, text.startswith("\ufeff")
    )


def cell(row: list[str], header: list[str], *names: str) -> str:
    return " ".join(row[header.index(name)].strip() for name in names if name in header)


def read_moodle(
    rows: list[list[str]], header: list[str], column: str | None
) -> tuple[int, list[Student]]:
    """In any language, the first cell ends in the id, and the maximum follows the grade."""
    ids = {n: re.search(r"\D(\d+)$", row[0].strip()) for n, row in enumerate(rows) if n and row}
    if not any(ids.values()):
        raise BadRoster(NO_ROSTER)
    mark_at = column_called(column or "Grade", header, rows[0])
    most_at = (
        header.index("maximum grade")
        if "maximum grade" in header
        else min(mark_at + 1, len(header) - 1)
    )
    return mark_at, [
        Student(
            n,
            found[1],
            cell(rows[n], header, "full name") or rows[n][0],
            cell(rows[n], header, "group"),
            rows[n][most_at].strip(),
        )
        for n, found in ids.items()
        if found
    ]


def read_canvas(
    rows: list[list[str]], header: list[str], column: str | None
) -> tuple[int, list[Student]]:
    points = next((row for row in rows if row and row[0].strip() == "Points Possible"), None)
    if points is None:
        raise BadRoster(f"{NO_ROSTER} It has no row called Points Possible.")
    assignments = [name for name in rows[0] if ASSIGNMENT.fullmatch(name.strip())]
    if column is None and len(assignments) != 1:
        raise BadRoster(
            f"Say with --column which is for the marks: {', '.join(assignments or rows[0])}."
        )
    mark_at = column_called(column or assignments[0], header, rows[0])
    return mark_at, [
        Student(
            n,
            cell(row, header, "id"),
            cell(row, header, "student", "lastname", "firstname"),
            "",
            points[mark_at].strip(),
        )
        for n, row in enumerate(rows)
        if n and row and cell(row, header, "id")
    ]


def column_called(name: str, header: list[str], as_written: list[str]) -> int:
    wanted = name.strip().casefold()
    found = [n for n, one in enumerate(header) if wanted in (one, ASSIGNMENT.sub(r"\1", one))]
    if len(found) != 1:
        problem = f"{len(found)} columns are" if found else "No column is"
        raise BadRoster(f"{problem} called {name}. Give --column one of: {', '.join(as_written)}.")
    return found[0]


def students_of(record: Record, roster: Roster) -> list[Student]:
    """By the group, or else by the id. Work from a plain folder goes by its name."""

    def words(name: str | None) -> list[str]:
        return sorted(re.findall(r"[^\W_]+", printable(name or "").casefold()))

    name, student_id = words(record["student"]), record["student_id"]
    if group := [one for one in roster.students if name and words(one.group) == name]:
        return group
    if student_id:
        return [one for one in roster.students if one.student_id == student_id]
    alike = [one for one in roster.students if name and name in (words(one.name), [one.student_id])]
    return alike if len(alike) == 1 else []


def filled_in(roster: Roster, records: Sequence[Record]) -> tuple[bytes, list[str]]:
    """The file, and sentences about all that it does not show."""
    rows = [list(row) for row in roster.rows]
    work: dict[Student, list[Record]] = {one: [] for one in roster.students}
    left: dict[str, list[str]] = defaultdict(list)
    for record in records:
        for student in (students := students_of(record, roster)):
            work[student].append(record)
        if not students:
            left["These submissions have no row"].append(record["submission"])
    for student, own in work.items():
        row = rows[student.row]
        if len(own) != 1:
            left[
                "These rows have several submissions" if own else "These rows have no submission"
            ].append(student.name)
        elif row[roster.mark_at].strip() in NOT_TO_BE_MARKED:
            left["These rows are excused"].append(student.name)
        else:
            if own[0]["mark"] is None:
                left["These got no mark, so look at them yourself"].append(student.name)
            else:
                row[roster.mark_at] = scaled(own[0]["mark"], student.maximum)
            if roster.feedback_at is not None:
                row[roster.feedback_at] = as_feedback(own[0])
    text = io.StringIO()
    csv.writer(text, delimiter=roster.delimiter, lineterminator=roster.line_end).writerows(rows)
    needs_a_bom = roster.has_a_bom or not text.getvalue().isascii()
    sentences = [printable(f"{what}: {'; '.join(names)}.") for what, names in left.items()]
    return text.getvalue().encode("utf-8-sig" if needs_a_bom else "utf-8", "replace"), sentences


def scaled(mark: int, maximum: str) -> str:
    """A mark out of 100, as points. It has the decimal sign that the maximum has.

    >>> scaled(87, "20.00"), scaled(100, "2,5")
    ('17.40', '2,50')
    """
    points = f"{mark * float(maximum.replace(',', '.')) / 100:.2f}"
    return points.replace(".", ",") if "," in maximum else points


def as_feedback(record: Record) -> str:
    """Moodle takes a comment for HTML. And no spreadsheet takes this for a formula."""
    return f"<pre>{'<br>'.join(html.escape(report_of(record), quote=False).splitlines())}</pre>"
