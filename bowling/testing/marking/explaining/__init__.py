"""What is wrong with a scorer. Each part says nothing where it cannot tell.

verdict   the verdict, put together from the parts below
smallest  the smallest game that it gets wrong, and the frame to blame
naming    the known mistake that it has
line      the line that the wrong games run, and the right ones do not
when      a sentence that says when it is wrong, made of one of the `clauses`
pasting   a test to paste
notes     what else a teacher should know
reports   how a verdict reads
"""
