"""`bowling check SCORER...`: a verdict and a mark for each scorer, or notebook of the course."""

from argparse import Namespace

from bowling.cli.output import WRONG_CALL, complain, missing_extra


def run(options: Namespace) -> int:
    if problem := missing_extra("hypothesis", "psutil", "IPython"):
        return complain(problem, WRONG_CALL)
    from bowling.cli.marking.check_run import check_class

    return check_class(options)
