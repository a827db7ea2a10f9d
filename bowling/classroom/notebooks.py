"""A student's notebooks: which of them count, and the mean over their exercises."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from toolz import groupby

from bowling.classroom.exercises import exercise, record_of_exercises
from bowling.classroom.jobs import Job, Record
from bowling.classroom.several import one_record, with_note
from bowling.classroom.submissions import HandIn
from bowling.course.contents import lesson_of, lessons
from bowling.course.submitted import lesson_in, other_exercises
from bowling.marking.answers import HAS_A_SCORER
from bowling.marking.files import cells_of, code_files, text_of

NO_MEAN = (
    "Students handed in different notebooks, so there is no mean. "
    "Say with --notebooks which were set."
)


def number_of(file: Path) -> str | None:
    """Which notebook of the course this is a copy of, as in "2a"."""
    lesson = lesson_in(cells_of(file)) if file.suffix == ".ipynb" else None
    return lesson.number if lesson else None


def notebooks_of(hand_in: HandIn, job: Job) -> list[Path]:
    """The files to mark by their exercises. Beside a scorer, the course's notebooks are not."""
    files = [] if job.command or job.entry else code_files(Path(hand_in.word))
    if job.exercises:
        return files
    ours = [file for file in files if number_of(file)]
    has_a_scorer = any(HAS_A_SCORER.search(text_of(file)) for file in files if file not in ours)
    return [] if has_a_scorer and not job.notebooks else ours


def have_different_notebooks(hand_ins: Sequence[HandIn], job: Job) -> bool:
    """If so, a mean over each student's own notebooks would reward those who handed in less."""
    each = (map(number_of, notebooks_of(one, job)) for one in hand_ins if not one.problem)
    return len({frozenset(filter(None, numbers)) for numbers in each} - {frozenset()}) > 1


def record_of_notebooks(records: Mapping[Path, Record], hand_in: HandIn, job: Job) -> Record:
    """One record from that of each file. If a part cannot be marked, the whole cannot."""
    for file, record in records.items():
        if "exercises" not in record:
            return {**record, "file": str(file)}
    parts = {}
    for part, copies in copies_of_each_part(records, hand_in).items():
        attempts = {name: copy for name, copy in copies.items() if not is_blank(copy)}
        parts[part] = one_record(attempts, hand_in) if attempts else next(iter(copies.values()))
        if "exercises" not in parts[part]:
            return parts[part]
    for lesson in lessons():
        if lesson.number in job.notebooks and lesson.number not in parts:
            missing = f"Notebook {lesson.number} was not handed in."
            blanks = [exercise(name, "not attempted", missing) for name in lesson.exercises]
            parts[lesson.number] = record_of_exercises(blanks)

    marks = {one.number: parts[one.number]["mark"] for one in lessons() if one.number in parts}
    whole = record_of_exercises([one for part in parts.values() for one in part["exercises"]])
    whole |= {"notebooks": marks, "file": "; ".join(map(str, records))}
    whole = with_note(whole, " ".join(one["note"] for one in parts.values() if "note" in one))
    return without_a_mean(whole) if job.has_no_mean else whole


def copies_of_each_part(
    records: Mapping[Path, Record], hand_in: HandIn
) -> dict[str, dict[str, Record]]:
    """A part is a notebook of the course, or one of the teacher's own exercises."""
    copies: dict[str, dict[str, Record]] = {}
    for file, record in records.items():
        name = file.relative_to(hand_in.word).as_posix()
        for part, exercises in groupby(part_of, record["exercises"]).items():
            copies.setdefault(part, {})[name] = record_of_exercises(exercises)
    return copies


def part_of(record: Record) -> str:
    name: str = record["name"]
    return lesson_of()[name].number if name in lesson_of() else name


def is_blank(record: Record) -> bool:
    return all(one["status"] == "not attempted" for one in record["exercises"])


def without_a_mean(record: Record) -> Record:
    each = (
        f"Notebook {number}: {'no mark' if mark is None else mark}."
        for number, mark in record["notebooks"].items()
    )
    message = " ".join([*each, NO_MEAN])
    report = f"{message}\n{record['report']}"
    return {**record, "status": "error", "mark": None, "message": message, "report": report}


def about_other_exercises(files: Sequence[Path]) -> str:
    notebooks = (file for file in files if file.suffix == ".ipynb")
    names = sorted({name for file in notebooks for name in other_exercises(cells_of(file))})
    advice = "To mark exercises of your own, give --exercises FILE.py."
    return f"Note: it checks {', '.join(names)}, which I did not mark. {advice}" if names else ""
