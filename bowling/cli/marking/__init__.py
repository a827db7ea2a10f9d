"""`check` and `grade`: each submission is marked in a child process, and all are reported in order.

In the parent:

hand_ins        which students the arguments stand for, with `downloads` and `archives`
check_run       the jobs of `check`, with `command_words` and `own_exercises`
jobs            what a child is asked, and what it answers
class_run       all the hand-ins, a few at a time
supervisor      one child: starting it, its limits, and ending it with all that it started
exercise_marks  one record for all of a student's notebooks
gradebook       the records as text, CSV, JSON, JUnit XML or Gradescope's results
roster          the records as marks in Moodle's or Canvas's own file

In a child:

child       the start and the end
job_parts   the file, the rules and the timer of its job
of_scorer, of_tests, of_exercises
            the record of each kind of work. `bowling.testing.marking` or the course marks it
program     a scorer in another language
"""
