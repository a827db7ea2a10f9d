"""The course: a check for each exercise, and the notebooks as package data.

handout        the notebooks, with or without their solutions
solutions      a notebook's exercises, and the solutions that it prints, ready to run
how            what the words of an exercise's "How" line demand
contents       which exercise belongs to which notebook, and `check`
lessons        a file for each notebook, with the inputs and the hint of each exercise
comparing      an answer against the solution, on generated inputs such as those of `inputs`
asking         for a property, or for a list whose order is free
judging        an answer that is a strategy or a test, and so has no one right value
searching      what a student's strategy gives
replaying      a student's property on the same examples again, without drawing them again
site           the front page and the settings of the web site
submitted      a notebook as a student saved it: its exercises, and the feedback on each
"""

from bowling.course.contents import check

__all__ = ["check"]
