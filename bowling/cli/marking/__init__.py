"""`check` and `grade`: each submission is marked in a child process, and all are reported in order.

In the parent:

jobs        what a child is asked, and what it answers
paths       which submissions the arguments stand for
class_run   all the jobs, a few at a time
supervisor  one child: starting it, its limits, and ending it with all that it started
gradebook   the records as text, CSV, JSON, JUnit XML or Gradescope's results

In a child:

child       the start and the end
job_parts   the file, the rules and the timer of its job
of_scorer, of_tests, of_exercises
            the record of each kind of work. `bowling.testing.marking` or the course marks it
program     a scorer in another language
"""
