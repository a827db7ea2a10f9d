"""The course: a check for each exercise, and the notebooks as package data.

contents       which exercise belongs to which notebook
lessons        a file for each notebook, with a reference answer for each exercise
comparing      an answer against its reference, on the generated inputs of `inputs`
judging        an answer that is a strategy or a test, and so has no one right value
searching      what a student's strategy gives
handout        the notebooks, with or without their solutions
submitted      a notebook as a student saved it: its exercises, and the feedback on each
"""

from bowling.course.contents import check

__all__ = ["check"]
