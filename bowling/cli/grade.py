"""`bowling grade TESTS...`: a mark for each student's tests."""

from argparse import Namespace

from bowling.cli.marking.jobs import GRADE, Job
from bowling.cli.output import WRONG_CALL, complain, missing_extra


def run(options: Namespace) -> int:
    if problem := missing_extra("hypothesis", "psutil", "pytest"):
        return complain(problem, WRONG_CALL)
    from bowling.cli.marking.class_run import mark_class
    from bowling.cli.marking.paths import suites

    words = suites(options.words)
    jobs = [Job("grade", word, options.validation, options.timeout) for word in words]
    return mark_class(jobs, GRADE, options)
