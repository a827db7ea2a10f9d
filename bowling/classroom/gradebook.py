"""The records of a class, in each format."""

import json
import re
from collections import Counter
from collections.abc import Callable, Sequence
from datetime import datetime
from pathlib import PureWindowsPath
from statistics import mean
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from bowling.classroom.jobs import Columns, Record
from bowling.course.contents import lesson_of
from bowling.errors.quoting import CONTROL, printable
from bowling.show.records import csv_line

COMMONEST = 8
LONGEST_NAME = 60


def report_of(record: Record) -> str:
    """All that there is to say to the student, without control characters."""
    parts = [record["report"] or record["message"]]
    parts += [note for note in [record.get("note")] if note and note not in parts[0]]
    if record.get("file") not in (None, record["submission"]):
        files = (
            students_name_for(file, record["submission"]) for file in record["file"].split("; ")
        )
        parts.append(f"Marked: {', '.join(files)}")
    return "\n".join(re.sub(CONTROL, "", line) for line in "\n".join(parts).split("\n"))


def students_name_for(file: str, submission: str) -> str:
    r"""Without the teacher's folders. Windows takes both kinds of slash, and they may be mixed.

    >>> students_name_for(r"C:\marks\Ann/src/kata.py", "C:/marks/Ann")
    'src/kata.py'
    """
    path, top = PureWindowsPath(file), PureWindowsPath(submission)
    return path.relative_to(top).as_posix() if top in path.parents else path.name


def status_of(record: Record) -> str:
    return "pass on part of the games" if record.get("left_out") else str(record["status"])


def who(record: Record) -> str:
    """What tells this record from the others of its class."""
    has_an_id = record.get("student_id")
    return printable(
        f"{record['student']} {record['student_id']}" if has_an_id else record["submission"]
    )


def as_text(record: Record) -> str:
    called_as = [f"Called as: {printable(record['called_as'])}"] if record.get("called_as") else []
    heading = f"{printable(record['submission'])}: {status_of(record)}"
    return "\n".join([heading, *called_as, report_of(record), ""])


def summary(records: Sequence[Record], columns: Columns) -> str:
    """How the class did, and what to talk about in the next lesson."""
    statuses = Counter(map(status_of, records))
    marks = [record["mark"] for record in records if record["mark"] is not None]
    lines = [
        "The class: " + ", ".join(f"{n} {status}" for status, n in statuses.most_common()) + "."
    ]
    lines += [f"The mean of {len(marks)} marks is {mean(marks):.0f}."] if marks else []
    faults = Counter(fault for record in records for fault in faults_of(record, columns))
    title = "Most often missed:" if columns.mistakes == "missed" else "Commonest mistakes:"
    skills = Counter(skill for record in records for skill in failed_skills(record))
    for heading, counts in ((title, faults), ("Students who fail each skill:", skills)):
        lines += [heading] if counts else []
        lines += [f"{count:5}  {name}" for name, count in counts.most_common(COMMONEST)]
    return "\n".join(lines)


def failed_skills(record: Record) -> list[str]:
    skills, style = record.get("skills") or {}, record.get("style") or {}
    return [skill for skill, credit in skills.items() if credit < 100 and skill not in style]


def faults_of(record: Record, columns: Columns) -> list[str]:
    unsolved = [f"exercise {name}" for name, mark in marks_of(record).items() if mark == 0]
    named = record[columns.mistakes] or unsolved
    style = [f"not {word}" for word, is_so in (record.get("style") or {}).items() if not is_so]
    return ([named] if isinstance(named, str) else named) + style


def as_csv(records: Sequence[Record], columns: Columns) -> bytes:
    """Excel takes a file for UTF-8 only if it has a byte-order mark. Plain ASCII needs none."""
    fields = [field for field in columns.fields if field not in columns.not_in_csv]
    in_order = dict.fromkeys([*lesson_of(), *(name for one in records for name in marks_of(one))])
    marked = [name for name in in_order if any(name in marks_of(record) for record in records)]

    def row(record: Record) -> str:
        first, last = ([cell(record.get(name)) for name in part] for part in (fields, columns.last))
        return csv_line([*first, *map(marks_of(record).get, marked), *last])

    text = "\n".join([csv_line([*fields, *marked, *columns.last]), *map(row, records), ""])
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def marks_of(record: Record) -> dict[str, int | None]:
    return {one["name"]: one["mark"] for one in record.get("exercises", ())}


def tests_of(record: Record) -> list[Record]:
    """A notebook counts as a test for each exercise, and any other submission as one test."""
    return [
        {
            "submission": one["name"],
            "status": {100: "pass", 0: "fail", None: "error"}[one["mark"]],
            "mark": one["mark"],
            "message": one["feedback"].partition("\n")[0],
            "report": one["feedback"],
        }
        for one in record.get("exercises", ())
    ] or [record]


def cell(value: object) -> object:
    if isinstance(value, dict):
        return "; ".join(word if is_so else f"not {word}" for word, is_so in value.items())
    if isinstance(value, list):
        return ("; " if value and isinstance(value[0], str) else " ").join(map(str, value))
    return value


def as_junit(records: Sequence[Record], columns: Columns) -> bytes:
    """A suite for each submission, with its mark as a property."""
    root, now = Element("testsuites"), datetime.now().isoformat(timespec="seconds")
    for number, record in enumerate(records):
        name, tests = printable(record["submission"]) or "submission", tests_of(record)
        problems = [{"pass": None, "error": "error"}.get(one["status"], "failure") for one in tests]
        counts = {"failures": problems.count("failure"), "errors": problems.count("error")}
        facts = {"id": number, "tests": len(tests), **counts, "time": 0, "timestamp": now}
        suite = SubElement(root, "testsuite", name=name, package="bowling", hostname="localhost")
        suite.attrib |= {key: str(value) for key, value in facts.items()}
        properties = SubElement(suite, "properties")
        for fact in ("mark", "left_out"):
            if record.get(fact) is not None:
                SubElement(properties, "property", name=fact, value=str(record[fact]))
        for test, problem in zip(tests, problems, strict=True):
            title = printable(test["submission"]) or name
            case = SubElement(suite, "testcase", name=title, classname=who(record), time="0")
            if problem:
                said = {"message": printable(test["message"]), "type": test["status"]}
                SubElement(case, problem, said).text = report_of(test)
        SubElement(suite, "system-out").text = None if any(problems) else report_of(record)
        SubElement(suite, "system-err")
    indent(root)
    return bytes(tostring(root, encoding="utf-8", xml_declaration=True)) + b"\n"


def as_gradescope(records: Sequence[Record], columns: Columns) -> bytes:
    """Gradescope needs a number, so an error is 0 here. A test's output is shown as plain text."""
    (record,) = records
    tests = tests_of(record)
    results = [
        {
            "name": "Bowling" if test is record else test["submission"],
            "score": round((test["mark"] or 0) / len(tests), 2),
            "max_score": round(100 / len(tests), 2),
            "output": as_text(test),
        }
        for test in tests
    ]
    return json.dumps({"score": record["mark"] or 0, "tests": results}, indent=2).encode() + b"\n"


LINE_BY_LINE: dict[str, Callable[[Record], str]] = {"text": as_text, "json": json.dumps}
AT_THE_END = {"csv": as_csv, "junit": as_junit, "gradescope": as_gradescope}


def reports_of(records: Sequence[Record], columns: Columns) -> dict[str, str]:
    """The summary and each student's report, by the names of their files."""
    texts = [summary(records, columns), *map(as_text, records)]
    return {name: text + "\n" for name, text in zip(report_names(records), texts, strict=True)}


def report_names(records: Sequence[Record]) -> list[str]:
    names = ["summary"]
    for record in records:
        names.append(free_name(who(record), record["student"], names))
    return [f"{name}.txt" for name in names]


def free_name(title: str, student: str | None, taken: Sequence[str]) -> str:
    """A file name that every system takes, that shows the student, and that no other report has.

    >>> free_name("../class/Zoë Lee/kata.py", None, []), free_name("Summary", None, ["summary"])
    ('class-Zoë-Lee-kata-py', 'Summary-2')
    """
    name = "-".join(re.findall(r"\w+", title))
    if len(name) > LONGEST_NAME:  # Its end has the student's name, unless a long file follows that.
        name = (
            "-".join(re.findall(r"\w+", student or ""))[:LONGEST_NAME] or name[-2 * LONGEST_NAME :]
        )
    name = name or "report"
    names = (name, *(f"{name}-{number}" for number in range(2, len(taken) + 3)))
    return next(one for one in names if one.lower() not in map(str.lower, taken))
