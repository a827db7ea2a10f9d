"""Running other people's code, for the marker and for `learn`. Nothing here knows about bowling.

To run it:

statements    a file or a cell, one statement at a time
notebooks     the cells of a saved notebook, as Python
console       catch what it prints, and give it no keyboard
shared_state  what it keeps between calls, and how to put that back

To stop it:

clock         seconds of work, which do not depend on how busy the machine is
timer         a thread that ends a long call. It costs next to nothing
tracer        Python's tracing hook. It is slow, but it sees each call, and needs no thread

To see how it works:

calls         one call, as the tracer saw it
coverage      the lines that a call runs
whose_code    is this the student's code, and did it call our package?
call_graph    which functions can lead to which
bytecode      what can be told from code without running it
source        the loops and the assignments in a student's source
attempts      one watched call: what it gave, printed, used and changed

To judge its style:

style         the one judge, and the words that it knows
recursion     whether a recursion does the work
changes       what a call changes in place
"""
