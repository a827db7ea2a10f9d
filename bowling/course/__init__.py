"""The course: a check for each exercise, and the notebooks as package data.

handout    the notebooks, and the hint and the solution that they print for each exercise
contents   which exercise belongs to which notebook, and `check`
table      what each exercise is tried on: `games`, inputs from `grammars`, or other `inputs`
how        what the words of an exercise's "How" line demand
exercises  an answer against the solution, or before a judge
judges     of strategies, tests and proofs. One needs the `boards`
submitted  a notebook as a student saved it: its exercises, and the feedback on each
site       the course as a web site
"""

from bowling.course.contents import check

__all__ = ["check"]
