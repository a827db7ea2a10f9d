"""`bowling grade TESTS...`: a mark for each student's tests."""

from argparse import Namespace
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event

from bowling.cli.marking.jobs import GRADE, Job, Record
from bowling.cli.output import WRONG_CALL, complain, missing_extra


def run(options: Namespace) -> int:
    if problem := missing_extra("hypothesis", "psutil", "pytest"):
        return complain(problem, WRONG_CALL)
    from bowling.cli.marking.class_run import mark_class, read_class, roster_of
    from bowling.cli.marking.hand_ins import HandIn, Reader
    from bowling.cli.marking.supervisor import supervise
    from bowling.testing.marking.files import files_of_tests

    def mark(hand_in: HandIn, stop: Event) -> Record | None:
        job = Job("grade", hand_in.word, options.validation, options.timeout)
        return supervise(job._replace(rules=options.rules_word), stop)

    roster = roster_of(options)
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        reader = Reader(files_of_tests, "No tests were found.", Path(folder).resolve())
        return mark_class(read_class(reader, options), mark, GRADE, roster, options)
