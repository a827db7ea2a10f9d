"""In the parent: the jobs of `bowling check`."""

import os
import pickle
import re
from argparse import Namespace
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event

from returns.pipeline import is_successful

from bowling.cli.marking.class_run import mark_class, read_class, roster_of
from bowling.cli.marking.command_words import split_command
from bowling.cli.marking.downloads import ClassEntry, sender_of
from bowling.cli.marking.exercise_marks import joined
from bowling.cli.marking.hand_ins import HandIn, Reader, expanded
from bowling.cli.marking.jobs import CHECK, Job, Record
from bowling.cli.marking.own_exercises import read_exercises
from bowling.cli.marking.supervisor import supervise
from bowling.course.submitted import exercises_of, other_exercises
from bowling.earlier.helper_files import OLD_HELPERS
from bowling.errors.quoting import printable
from bowling.testing.marking.examining.exam import exam_for
from bowling.testing.marking.files import cells_of, code_files, text_of

HAS_A_SCORER = re.compile(r"\bdef (score|roll)\b")


def check_class(options: Namespace) -> int:
    refuse_a_wrong_call(options)
    roster = roster_of(options)
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        scratch = Path(folder).resolve()
        job = job_of(options, scratch / "exam.pickle")
        reader = Reader(files_to_mark, "There is no Python to mark.", scratch)
        hand_ins = programs(options) if job.command else read_class(reader, options)
        scorers = [one for one in hand_ins if not one.problem and not notebooks_of(one, job)]
        if scorers:
            save_exam(options, job.exam, with_clauses=len(scorers) > 2)
        return mark_class(hand_ins, partial(mark, job), CHECK, roster, options)


def refuse_a_wrong_call(options: Namespace) -> None:
    refuse = options.parser.error
    if options.adapter and (options.command or not os.path.isfile(options.adapter)):
        refuse("--adapter must be a Python file, and does not go with --command")
    if options.command is None and not options.words:
        refuse("give a SCORER")
    if options.command is not None and bool(options.words) != ("{}" in options.command):
        refuse("files and a {} in --command go together")
    if options.command and (options.style or options.exercises):
        refuse("--style and --exercises are for Python, and do not go with --command")
    if options.exercises and not is_successful(read := read_exercises(options.exercises)):
        refuse(printable(f"--exercises: {read.failure()}"))


def job_of(options: Namespace, exam: Path) -> Job:
    command: list[str] = []
    if options.command is not None:
        try:
            command = split_command(options.command) or options.parser.error("--command is empty")
        except ValueError as error:
            options.parser.error(f"--command: {error}")
    return Job(
        "check",
        validation=options.validation,
        timeout=options.timeout,
        marks=options.marks,
        rules=options.rules_word,
        adapter=options.adapter and os.path.abspath(options.adapter),
        command=command,
        exam=str(exam),
        style=options.style,
        exercises=options.exercises,
    )


def files_to_mark(path: Path) -> list[Path]:
    return [file for file in code_files(path) if file.name not in OLD_HELPERS or path.is_file()]


def programs(options: Namespace) -> list[HandIn]:
    """One for each file, or one for a command that takes none. Gradescope takes just one."""
    found = []
    for word in expanded(options.words) or [options.command]:
        senders = (sender_of(ClassEntry(path, "")) for path in (Path(word), *Path(word).parents))
        student, student_id, _ = next(filter(None, senders), (None, None, None))
        found.append(HandIn([word], word, student, student_id))
    if options.format == "gradescope" and len(found) > 1:
        files = ", ".join(one.label for one in found)
        return [
            HandIn([found[0].label], "", problem=f"Upload one program, and not all of {files}.")
        ]
    return found


def save_exam(options: Namespace, path: str, with_clauses: bool) -> None:
    """The games are the same for all, so they are worked out once. A house rule may not pickle."""
    exam = exam_for(options.rules)
    parts = {**vars(exam), "rules": None}
    if options.validation:
        parts["bad"] = exam.bad
    if with_clauses:
        parts["clauses"] = exam.clauses
    Path(path).write_bytes(pickle.dumps(parts))


def notebooks_of(hand_in: HandIn, job: Job) -> list[Path]:
    """The files to mark by their exercises. Beside a scorer, the course's notebooks are not."""
    files = [] if job.command else files_to_mark(Path(hand_in.word))
    if job.exercises:
        return files
    ours = [file for file in files if file.suffix == ".ipynb" and exercises_of(cells_of(file))]
    has_a_scorer = any(HAS_A_SCORER.search(text_of(file)) for file in files if file not in ours)
    return [] if has_a_scorer else ours


def mark(job: Job, hand_in: HandIn, stop: Event) -> Record | None:
    command = [word.replace("{}", hand_in.word) for word in job.command]
    notebooks = notebooks_of(hand_in, job)
    if not notebooks:
        record = supervise(job._replace(submission=hand_in.word, command=command), stop)
    else:
        record = mark_notebooks(notebooks, job, stop)
    if record and not job.command and not job.exercises:
        notes = [record.get("note"), about_other_exercises(files_to_mark(Path(hand_in.word)))]
        record["note"] = " ".join(filter(None, notes)) or None
    return record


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
