"""Moodle's grading worksheet or Canvas's gradebook export, given back with the marks filled in."""

import csv
import html
import io
import re
import unicodedata
from codecs import BOM_UTF8
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from bowling.classroom.gradebook import report_of
from bowling.classroom.jobs import Record
from bowling.errors.quoting import brief, printable
from bowling.sheets.sources import encoding_of

ASSIGNMENT = re.compile(r"(.*) \(\d+\)")  # Canvas adds the id of an assignment to its title.
NOT_TO_BE_MARKED = ("EX", "N/A")  # Canvas's words for a student who is excused, or was not asked.
DROPPED_BY_MOODLE = re.compile(r"""[&<>"`|':\\/]""")  # From the names of its folders.
ESCAPING = re.compile(r'\\(?=\\*("|\Z))')  # Moodle takes a backslash before a quote for an escape.
GROUP = re.compile(r"gr(u|ou|oe)p\w{0,2}|груп+а")  # Moodle's header, in many languages.
# Moodle's export strips our tags, so these words are all that shows where a report is.
BEGINS, ENDS = "[Automatic report]", "[End of the automatic report]"
OLD_REPORT = re.compile(f"(<pre>)?{re.escape(BEGINS)}.*?{re.escape(ENDS)}(</pre>)?", re.DOTALL)
NO_ROW, SEVERAL = "These submissions have no row", "These rows have several submissions"
NO_MARK = "These got no mark, so look at them yourself"
GUESSED = "These marks rest on a guess, so look at them yourself"
EMPTY = "It is empty. If you wrote `>` and its name, that has emptied it. Use --output."
NO_FEEDBACK = "The reports are not in the roster. To name a column for them, give --feedback."
NO_ROSTER = "This is neither Moodle's grading worksheet nor Canvas's gradebook export."


class BadRoster(Exception):
    """It says why a roster cannot be filled in."""


@dataclass(frozen=True)
class Student:
    """A download may give any of the `names`, or of the `groups`. With no names, any will do."""

    row: int
    student_id: str
    label: str
    maximum: str
    names: tuple[str, ...]
    groups: tuple[str, ...] = ()
    other_ids: tuple[str, ...] = ()  # Such as the school's own number for the student.


@dataclass(frozen=True)
class Roster:
    rows: list[list[str]]
    students: list[Student]
    mark_at: int
    feedback_at: int | None
    delimiter: str
    line_end: str
    has_a_bom: bool
    is_moodles: bool


def read_roster(path: str, column: str | None, feedback: str | None = None) -> Roster:
    try:
        data = Path(path).read_bytes()
        text = data.decode(encoding_of(data))
        first_line = text.partition("\n")[0]
        delimiter = max(",;\t", key=first_line.count)
        rows = rows_in(text.removeprefix("\ufeff"), delimiter)
    except OSError as error:
        raise BadRoster(f"{error.strerror}.") from None
    except (UnicodeError, csv.Error):
        raise BadRoster(NO_ROSTER) from None
    if not rows:
        raise BadRoster(EMPTY)
    header = [name.strip().casefold() for name in rows[0]]
    rows = [row + [""] * (len(header) - len(row)) if row else row for row in rows]
    read = read_canvas if {"id", "section"} <= {*header} else read_moodle
    mark_at, students = read(rows, header, column)
    if not students:
        raise BadRoster(NO_ROSTER)
    for student in students:
        if not re.fullmatch(r"(?=.*[1-9])\d+([.,]\d+)?", student.maximum):
            raise BadRoster(
                f"Row {student.row + 1} has no maximum above 0, but {brief(student.maximum)}."
            )
        if any(rows[student.row][len(header) :]):
            raise BadRoster(f"Row {student.row + 1} has more cells than the header.")
    rows = [row[: len(header)] for row in rows]
    comments = [n for n in range(mark_at + 1, len(header)) if "feedback" in header[n]]
    feedback_at = comments[-1] if comments and read is read_moodle else None
    if feedback:
        feedback_at = column_called(feedback, header, rows[0], "--feedback")
    if feedback_at == mark_at:
        raise BadRoster("The marks and the feedback need two different columns.")
    line_end = "\r\n" if first_line.endswith("\r") else "\n"
    return Roster(
        rows,
        students,
        mark_at,
        feedback_at,
        delimiter,
        line_end,
        data.startswith(BOM_UTF8),
        read is read_moodle,
    )


def rows_in(text: str, delimiter: str) -> list[list[str]]:
    """A student's online text is one cell, which may be longer than Python expects."""
    usual_limit = csv.field_size_limit(len(text))
    try:
        return list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))
    finally:
        csv.field_size_limit(usual_limit)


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
    most_at = (places_of("maximum grade", header) or [min(mark_at + 1, len(header) - 1)])[0]
    group_at = [place for place, name in enumerate(header) if GROUP.fullmatch(name)]
    name_at = places_of("full name", header)
    if header[0] != "identifier" and mark_at > 1:  # In any language, the name comes second.
        name_at = [1]

    def student(number: int, student_id: str) -> Student:
        row = [one.strip() for one in rows[number]]
        names, groups = (tuple(row[n] for n in places if row[n]) for places in (name_at, group_at))
        label = names[0] if names else row[0]
        if names or groups:  # In blind marking, a download calls everybody "Participant".
            names += (row[0].removesuffix(student_id),)
        return Student(
            number, student_id, label, row[most_at], names, groups, tuple(row[1:mark_at])
        )

    return mark_at, [student(number, found[1]) for number, found in ids.items() if found]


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
    students, maximum = [], points[mark_at].strip()
    for number, row in enumerate(rows):
        if number and row and (student_id := cell(row, header, "id")):
            name = cell(row, header, "student", "lastname", "firstname")
            names = (name,) if name else ()
            ids = tuple(row[n].strip() for n, one in enumerate(header) if one.endswith(" id"))
            students.append(
                Student(number, student_id, name or student_id, maximum, names, (), ids)
            )
    return mark_at, students


def places_of(name: str, header: list[str]) -> list[int]:
    return [place for place, one in enumerate(header) if one == name]


def column_called(
    name: str, header: list[str], as_written: list[str], option: str = "--column"
) -> int:
    wanted = name.strip().casefold()
    found = [n for n, one in enumerate(header) if wanted in (one, ASSIGNMENT.sub(r"\1", one))]
    if len(found) != 1:
        problem = f"{len(found)} columns are" if found else "No column is"
        raise BadRoster(f"{problem} called {name}. Give {option} one of: {', '.join(as_written)}.")
    return found[0]


def students_of(record: Record, roster: Roster) -> list[Student]:
    """Whose work this is for sure. A group's download has the group's id, which is no student's."""
    name, student_id = record["student"] or "", record["student_id"]
    groups = {group for one in roster.students for group in one.groups if is_called(name, group)}
    members = [one for one in roster.students if groups & {*one.groups}]
    if student_id:
        named = [
            one for one in roster.students if one.student_id == student_id and agrees(name, one)
        ]
    else:  # A plain folder must be called exactly as one row is.
        named = [
            one for one in roster.students if name == one.student_id or is_called(name, one.label)
        ]
        if any(name in one.other_ids and one not in named + members for one in roster.students):
            return []
    if len(groups) > 1 or len(named) > 1 or (members and not {*named} <= {*members}):
        return []
    return members or named


def is_called(folder: str, name: str) -> bool:
    """Is this how Moodle would write the name? In a group's name, it first turns & into &amp;."""

    def cleaned(text: str) -> str:
        return printable(re.sub("[_?*]", " ", DROPPED_BY_MOODLE.sub("", text)))

    return cleaned(folder) in {cleaned(name), cleaned(html.escape(name, quote=False))} - {""}


def agrees(name: str, student: Student) -> bool:
    """Beside the right id, the same letters will do. Canvas writes "Roy, Zoë" as "royzoë".

    Some Moodles put the group first, as in "Team A-Zoë Roy".
    """

    def letters(text: str) -> list[str]:
        return sorted(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))

    known = [*student.names, *(group + student.label for group in student.groups)]
    if not student.groups and is_called(name[-len(student.label) - 1 :], f"-{student.label}"):
        return True
    return not student.names or letters(name) in map(letters, known)


class Upload(NamedTuple):
    data: bytes
    sentences: list[str]  # About all that the file does not show.
    has_lost_work: bool  # Some work has reached no row.


def filled_in(roster: Roster, records: Sequence[Record], keep: bool = True) -> Upload:
    rows = [list(row) for row in roster.rows]
    work: dict[Student, list[Record]] = {one: [] for one in roster.students}
    told: dict[str, list[str]] = defaultdict(list)
    for record in records:
        for student in (students := students_of(record, roster)):
            work[student].append(record)
        if not students:
            told[NO_ROW].append(record["submission"])
    for student, own in work.items():
        for what, details in fill_in(rows[student.row], student, own, roster, keep):
            told[what].append(f"{student.label} {details}".rstrip())
    sentences = [printable(f"{what}: {'; '.join(names)}.") for what, names in told.items()]
    if roster.is_moodles and roster.feedback_at is None:
        sentences.append(NO_FEEDBACK)
    unchanged = (one.row for one in roster.students if rows[one.row] == roster.rows[one.row])
    left_out = {number for number in unchanged if has_a_comment(rows[number], roster)}
    rows = [row for number, row in enumerate(rows) if number not in left_out]
    return Upload(as_bytes(rows, roster), sentences, NO_ROW in told or SEVERAL in told)


def has_a_comment(row: list[str], roster: Roster) -> bool:
    """Moodle's export has lost a comment's formatting. To send it back would overwrite the comment.

    In any language, the comments come last, after the grade and its maximum.
    """
    last = row[roster.mark_at + 2 :][-1:]
    named = [] if roster.feedback_at is None else [row[roster.feedback_at]]
    return roster.is_moodles and any(one.strip() not in ("", "-") for one in named or last)


def fill_in(
    row: list[str], student: Student, own: Sequence[Record], roster: Roster, keep: bool
) -> list[tuple[str, str]]:
    """Change one row, and give what the teacher must be told about it."""
    old = row[roster.mark_at].strip()
    if reason := why_left_alone(own, old):
        return [(reason, "")]
    (record,) = own
    is_sure = record["mark"] is not None and not record.get("rests_on_a_guess")
    new = scaled(record["mark"], student.maximum) if is_sure else ""
    differs = bool(old and new) and not is_same_grade(old, new)
    told = [] if is_sure else [(NO_MARK if record["mark"] is None else GUESSED, "")]
    if keep and old:
        return told + [("These keep a grade that differs", f"(has {old}, and not {new})")] * differs
    row[roster.mark_at] = new or row[roster.mark_at]
    if (place := roster.feedback_at) is not None:
        row[place] = OLD_REPORT.sub("", row[place]) + as_feedback(record)
    return told + [("These grades are replaced", f"(was {old})")] * differs


def is_same_grade(old: str, new: str) -> bool:
    with suppress(ValueError):
        return float(old.replace(",", ".")) == float(new.replace(",", "."))
    return False


def why_left_alone(own: Sequence[Record], old_grade: str) -> str | None:
    if len(own) != 1:
        return SEVERAL if own else "These rows have no submission"
    if own[0].get("is_stopped"):
        return "These rows were not marked, as the marking was stopped"
    return "These rows are excused" if old_grade in NOT_TO_BE_MARKED else None


def as_bytes(rows: list[list[str]], roster: Roster) -> bytes:
    """The cells that people write in are HTML, where &#92; is a backslash too."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=roster.delimiter, lineterminator=roster.line_end)
    writer.writerows([ESCAPING.sub("&#92;", one) for one in row] for row in rows)
    needs_a_bom = roster.has_a_bom or (roster.is_moodles and not text.getvalue().isascii())
    return text.getvalue().encode("utf-8-sig" if needs_a_bom else "utf-8", "replace")


def scaled(mark: int, maximum: str) -> str:
    """A mark out of 100, as points. It has the decimal sign that the maximum has.

    >>> scaled(87, "20.00"), scaled(100, "2,5")
    ('17.40', '2,50')
    """
    points = f"{mark * float(maximum.replace(',', '.')) / 100:.2f}"
    return points.replace(".", ",") if "," in maximum else points


def as_feedback(record: Record) -> str:
    """Moodle takes a comment for HTML. And no spreadsheet takes this for a formula."""
    lines = [BEGINS, *report_of(record).replace(ENDS, ENDS.strip("[]")).splitlines(), ENDS]
    return f"<pre>{'<br>'.join(html.escape(line, quote=False) for line in lines)}</pre>"
