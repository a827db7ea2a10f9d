"""All the hand-ins of a class, marked a few at a time."""

import os
import pickle
from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import takewhile
from pathlib import Path

from bowling.classroom.downloads import ClassEntry, sender_of
from bowling.classroom.jobs import Columns, Job, Record, split_name
from bowling.classroom.notebooks import (
    about_other_exercises,
    notebooks_of,
    number_of,
    record_of_notebooks,
)
from bowling.classroom.several import beside_unmarked, one_record, with_note
from bowling.classroom.submissions import HandIn, Reader, Skip, expanded, what_it_has
from bowling.classroom.supervisor import Stopped, Supervise, Supervisor
from bowling.core.rules import Rules
from bowling.errors.quoting import printable
from bowling.marking.exam import exam_for
from bowling.marking.files import PYTHON, TEST_FOLDERS, code_files, files_in, files_of_tests

NOT_PYTHON = 'This is no Python file. For another language, use --command, as in "node {}".'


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


def with_exam(
    job: Job, hand_ins: Sequence[HandIn], rules: Rules, scratch: Path, supervisor: Supervisor
) -> Job:
    """The games are the same for all, so they are worked out once. A house rule may not pickle."""
    if job.verb == "grade" or job.notebooks:
        return job
    scorers = [one for one in hand_ins if not one.problem and not notebooks_of(one, job)]
    if not scorers:
        return job
    supervisor.get_ready(job.verb, min(len(scorers), cores()))
    exam, path = exam_for(rules), scratch / "exam.pickle"
    # With the scores first, the games lie in memory in the order in which they are played.
    parts = {"scores": exam.scores, **vars(exam), "rules": None}
    if job.validation:
        parts["bad"] = exam.bad
    if len(scorers) > 2:
        parts["clauses"] = exam.clauses
    path.write_bytes(pickle.dumps(parts))
    return job._replace(exam=str(path))


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def mark_all(
    job: Job, hand_ins: Sequence[HandIn], supervisor: Supervisor
) -> Generator[Record | None, None, None]:
    """The answers in the order of the hand-ins. When they are no longer wanted, all work stops."""
    with ThreadPoolExecutor(cores()) as pool:
        try:
            yield from pool.map(lambda one: mark(job, one, supervisor.supervise), hand_ins)
        finally:
            supervisor.stop.set()


def mark(job: Job, hand_in: HandIn, supervise: Supervise) -> Record | None:
    """The record of one hand-in, or None if the run was stopped first."""
    if hand_in.problem:
        return {"status": "error", "message": printable(hand_in.problem)}
    with suppress(Stopped):
        return mark_the_work(job, hand_in, supervise)
    return None


def mark_the_work(job: Job, hand_in: HandIn, supervise: Supervise) -> Record:
    path = Path(hand_in.word)
    if job.verb == "grade":
        return mark_the_tests(job, hand_in, supervise)
    if job.entry:
        return mark_the_entry(job, hand_in, supervise)
    if job.command:
        takes_a_file = any("{}" in word for word in job.command)
        return supervise(job._replace(submission=hand_in.word if takes_a_file else ""))
    if path.is_file() and path.suffix.lower() not in (*PYTHON, ""):
        return {"status": "error", "message": NOT_PYTHON}
    if job.notebooks or notebooks_of(hand_in, job):
        record = mark_the_notebooks(job, hand_in, supervise)
    else:
        record = mark_the_scorers(job._replace(submission=hand_in.word), hand_in, supervise)
    return record if job.exercises else with_note(record, about_other_exercises(code_files(path)))


def mark_the_scorers(job: Job, hand_in: HandIn, supervise: Supervise) -> Record:
    """If a child finds several answers, each of them is marked by a child of its own."""
    record = supervise(job)
    unmarked = record.pop("unmarked", [])
    if "answers" not in record:
        return beside_unmarked(record, unmarked)
    answers = {}
    for top, file, name in record["answers"]:
        answer = supervise(job._replace(only=(top, file, name)))
        own_name = Path(hand_in.labels.get(hand_in.word, hand_in.word)).name
        answers[entry_for(own_name if file == "." else file, name)] = answer
    marked = {name: one for name, one in answers.items() if one.get("status", "error") != "error"}
    if not marked:
        reasons = (
            f"{name}: {one.get('message', 'It was not found again.')}"
            for name, one in answers.items()
        )
        return {"status": "error", "message": " ".join(reasons)}
    entries = [name for name in marked if ":" in name]
    advice = f"give --entry, as in --entry {entries[0]}" if entries else "give just one file"
    record = one_record(marked, hand_in, advice)
    record.pop("unmarked", None)
    return beside_unmarked(record, [*unmarked, *(name for name in answers if name not in marked)])


def entry_for(file: str, name: str) -> str:
    """As `--entry` takes it. A script, and a file that an adapter calls, have no name to give."""
    return f"{file}:{name}" if name.isidentifier() and name != "adapter" else file


def mark_the_entry(job: Job, hand_in: HandIn, supervise: Supervise) -> Record:
    """The file may lie deeper, as when a folder was zipped."""
    path, (wanted, name) = Path(split_name(hand_in.word)[0]), split_entry(job.entry)
    parts = Path(wanted).parts
    found = [file for file in files_in(path) if file.parts[-len(parts) :] == parts]
    found = [path / wanted] if path / wanted in found else found
    if not found:
        return {
            "status": "error",
            "message": printable(f"There is no {wanted}. {what_it_has(path)}"),
        }
    answers = {
        file.relative_to(path).as_posix(): mark_the_scorers(
            job._replace(submission=f"{file}:{name}"), hand_in, supervise
        )
        for file in found
    }
    return one_record(answers, hand_in, "give --entry its folder too")


def split_entry(entry: str) -> tuple[str, str]:
    file, _, name = entry.rpartition(":")
    return file, name


def mark_the_tests(job: Job, hand_in: HandIn, supervise: Supervise) -> Record:
    """The tests of one project are one suite. Projects side by side are several answers."""
    path = Path(hand_in.word)
    homes = {project_of(file.relative_to(path)) for file in files_of_tests(path)}
    projects = sorted(home for home in homes if homes.isdisjoint(home.parents))
    if len(projects) < 2:
        return supervise(job._replace(submission=hand_in.word))
    answers = {
        one.as_posix(): supervise(job._replace(submission=str(path / one))) for one in projects
    }
    return one_record(answers, hand_in, "give just one folder")


def project_of(file_of_tests: Path) -> Path:
    """Its folder, or the one above the folder of all the tests."""
    folders = file_of_tests.parent.parts
    return Path(*takewhile(lambda folder: folder.lower() not in TEST_FOLDERS, folders))


def mark_the_notebooks(job: Job, hand_in: HandIn, supervise: Supervise) -> Record:
    files = notebooks_of(hand_in, job)
    not_set = [
        one for one in files if job.notebooks and number_of(one) not in (None, *job.notebooks)
    ]
    if not files:
        return {"status": "error", "message": "It has no notebook of the course."}
    records = {
        file: supervise(job._replace(verb="course", submission=str(file)))
        for file in files
        if file not in not_set
    }
    names = ", ".join(file.name for file in not_set)
    note = f"Note: these were not set, and do not count: {names}." if not_set else ""
    return with_note(record_of_notebooks(records, hand_in, job), note)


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
