"""All the hand-ins of a class, marked a few at a time."""

import os
import pickle
import re
from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

from bowling.classroom.downloads import ClassEntry, sender_of
from bowling.classroom.exercises import joined
from bowling.classroom.jobs import Columns, Job, Record, split_name
from bowling.classroom.submissions import HandIn, Reader, Skip, expanded, what_it_has
from bowling.classroom.supervisor import supervise
from bowling.core.rules import Rules
from bowling.course.submitted import exercises_of, other_exercises
from bowling.errors.quoting import printable
from bowling.marking.exam import exam_for
from bowling.marking.files import PYTHON, cells_of, code_files, files_in, files_of_tests, text_of

NOT_PYTHON = 'This is no Python file. For another language, use --command, as in "node {}".'
HAS_A_SCORER = re.compile(r"\bdef (score|roll)\b")


def read_class(
    words: Sequence[str], job: Job, scratch: Path, is_one_upload: bool
) -> Sequence[HandIn | Skip]:
    """Gradescope gives one student's upload at a time, whatever is in it."""
    if job.command:
        return programs(words, is_one_upload)
    if job.verb == "grade":
        reader = Reader(files_of_tests, "No tests were found.", scratch)
    else:
        reader = Reader(
            code_files, "There is no Python to mark.", scratch, split_entry(job.entry)[0]
        )
    return [reader.as_one(words)] if is_one_upload else reader.hand_ins(words)


def programs(words: Sequence[str], is_one_upload: bool) -> list[HandIn]:
    """One for each file, or one for a command that takes none."""
    found = []
    for word in expanded(words):
        senders = (sender_of(ClassEntry(path, "")) for path in (Path(word), *Path(word).parents))
        student, student_id, _ = next(filter(None, senders), (None, None, None))
        found.append(HandIn([word], word, student, student_id))
    if is_one_upload and len(found) > 1:
        problem = f"Upload one program, and not all of {', '.join(one.label for one in found)}."
        return [HandIn([found[0].label], "", problem=problem)]
    return found


def with_exam(job: Job, hand_ins: Sequence[HandIn], rules: Rules, scratch: Path) -> Job:
    """The games are the same for all, so they are worked out once. A house rule may not pickle."""
    if job.verb == "grade":
        return job
    scorers = [one for one in hand_ins if not one.problem and not notebooks_of(one, job)]
    if not scorers:
        return job
    exam, path = exam_for(rules), scratch / "exam.pickle"
    parts = {**vars(exam), "rules": None}
    if job.validation:
        parts["bad"] = exam.bad
    if len(scorers) > 2:
        parts["clauses"] = exam.clauses
    path.write_bytes(pickle.dumps(parts))
    return job._replace(exam=str(path))


def mark_all(
    job: Job, hand_ins: Sequence[HandIn], stop: Event
) -> Generator[Record | None, None, None]:
    """The answers in the order of the hand-ins. When they are no longer wanted, all work stops."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    with ThreadPoolExecutor(cores) as pool:
        try:
            yield from pool.map(lambda hand_in: mark(job, hand_in, stop), hand_ins)
        finally:
            stop.set()


def notebooks_of(hand_in: HandIn, job: Job) -> list[Path]:
    """The files to mark by their exercises. Beside a scorer, the course's notebooks are not."""
    files = [] if job.command or job.entry else code_files(Path(hand_in.word))
    if job.exercises:
        return files
    ours = [file for file in files if file.suffix == ".ipynb" and exercises_of(cells_of(file))]
    has_a_scorer = any(HAS_A_SCORER.search(text_of(file)) for file in files if file not in ours)
    return [] if has_a_scorer else ours


def mark(job: Job, hand_in: HandIn, stop: Event) -> Record | None:
    """What a child says of it, or None if the run was stopped first."""
    if hand_in.problem:
        return {"status": "error", "message": printable(hand_in.problem)}
    if job.verb == "grade":
        return supervise(job._replace(submission=hand_in.word), stop)
    if job.entry:
        return mark_the_entry(job, Path(split_name(hand_in.word)[0]), stop)
    if job.command:
        takes_a_file = any("{}" in word for word in job.command)
        return supervise(job._replace(submission=hand_in.word if takes_a_file else ""), stop)
    if is_in_another_language(Path(hand_in.word)):
        return {"status": "error", "message": NOT_PYTHON}
    notebooks = notebooks_of(hand_in, job)
    if not notebooks:
        record = supervise(job._replace(submission=hand_in.word), stop)
    else:
        record = mark_notebooks(notebooks, job, stop)
    if record and not job.exercises:
        notes = [record.get("note"), about_other_exercises(code_files(Path(hand_in.word)))]
        record["note"] = " ".join(filter(None, notes)) or None
    return record


def is_in_another_language(path: Path) -> bool:
    return path.is_file() and path.suffix.lower() not in (*PYTHON, "")


def mark_the_entry(job: Job, path: Path, stop: Event) -> Record | None:
    """The file may lie deeper, as when a folder was zipped. Of several, we choose none."""
    wanted, name = split_entry(job.entry)
    parts = Path(wanted).parts
    found = [file for file in files_in(path) if file.parts[-len(parts) :] == parts]
    found = [path / wanted] if path / wanted in found else found
    if len(found) == 1:
        return supervise(job._replace(submission=f"{found[0]}:{name}"), stop)
    places = ", ".join(file.relative_to(path).as_posix() for file in found)
    fact = (
        f"It has {wanted} more than once: {places}."
        if found
        else f"There is no {wanted}. {what_it_has(path)}"
    )
    return {"status": "error", "message": printable(fact)}


def split_entry(entry: str) -> tuple[str, str]:
    file, _, name = entry.rpartition(":")
    return file, name


def mark_notebooks(notebooks: Sequence[Path], job: Job, stop: Event) -> Record | None:
    records = []
    for file in map(str, notebooks):
        record = supervise(job._replace(verb="course", submission=file), stop)
        if record is None:
            return None
        records.append({**record, "file": file})
    return joined(records)


def about_other_exercises(files: Sequence[Path]) -> str:
    notebooks = (file for file in files if file.suffix == ".ipynb")
    names = sorted({name for file in notebooks for name in other_exercises(cells_of(file))})
    advice = "To mark exercises of your own, give --exercises FILE.py."
    return f"Note: it checks {', '.join(names)}, which I did not mark. {advice}" if names else ""


def record_for(hand_in: HandIn, answer: Record, columns: Columns) -> Record:
    """Files get back the names by which the teacher knows them."""
    files = [hand_in.labels.get(file, file) for file in answer.get("file", "").split("; ")]
    return {
        **dict.fromkeys([*columns.fields, *columns.last]),
        **answer,
        "submission": hand_in.label,
        "file": "; ".join(files) or None,
        "student": hand_in.student,
        "student_id": hand_in.student_id,
    }
