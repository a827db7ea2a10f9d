"""Watch a recursion or a fold at work, see where a score comes from, and check an exercise.

The student's code is run by `bowling.watching`. To show it:

recorder      `trace`: which calls to show
traces        those calls as a ladder or a tree
folds         `trace_fold`
chains        `trace_result`
explanations  `explain`
sources       `source`

`trace_steps` is a small interpreter. Read it in this order:

terms         a line as a tree, and which of its parts comes next
evaluation    Python works out one part
definitions   from a function to its source
calls         what a call really calls, and which calls are shown
library       a rule for each of `reduce`, `map`, `bind` and the others
bodies        the statements of a function, as one term
substitution  one step from a line to the next
spelling      how a value could be typed
writing       a term as a line of text
slides        the lines on a page
steps         all of that, put together and checked

To judge it:

exercises     `Exercise`: its examples, tried in turn
values        other people's values, shown and compared
demands       how the answer must work
causes        why a run was stopped or raised, as far as the facts show
advice        what to say about a failure
feedback      what a check says
"""

from bowling.learn.chains import trace_result
from bowling.learn.exercises import Exercise
from bowling.learn.explanations import explain
from bowling.learn.feedback import Feedback
from bowling.learn.folds import trace_fold
from bowling.learn.recorder import trace
from bowling.learn.sources import source
from bowling.learn.steps import trace_steps

__all__ = [
    "Exercise",
    "Feedback",
    "explain",
    "source",
    "trace",
    "trace_fold",
    "trace_result",
    "trace_steps",
]
