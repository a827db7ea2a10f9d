"""A class: its homework, and the way from its download to a gradebook.

homework     a kata with new rules
submissions  which students the arguments stand for, also in Moodle's and Canvas's `downloads`
batch        all the submissions, a few at a time. Each becomes one or more `jobs`
several      what a hand-in gets if it has several answers
notebooks    which of a student's notebooks count, and their mean
supervisor   a child process for each job: its limits, and ending it with all that it started
children     how a child is started: anew, or by `forking` a clean parent
worker       that child. It calls `bowling.marking`, the course's `exercises`, or a `program`
gradebook    the records as text, CSV, JSON, JUnit XML or Gradescope's results
roster       the records as marks in Moodle's or Canvas's own file
"""
