"""The verdict on a scorer.

cases     the fixed games
exam      those games with their right scores, for one set of rules
sitting   one scorer's answers, within its time
check     `check_scorer`: find the way in, and then ask for a verdict
verdict   the verdict, put together from the parts below
smallest  the smallest game that it gets wrong, and the frame to blame
facts     what can be said about a frame
clauses   a condition that the wrong games meet
when      a sentence that says when it is wrong
stories   short scripts that show a fault of state
skills    the mark
pasting   a test to paste
reports   how a verdict reads
"""
