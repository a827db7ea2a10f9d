"""Running other people's code, for the marker and for `learn`. Nothing here knows about bowling.

loading     run a file or a notebook, one statement at a time
console     catch what it prints, and give it no keyboard
limits      end a call that works for too long, however busy the machine is
state       what it keeps between calls, and how to put that back
ownership   is this the student's code, and did it call our package?
inspection  what can be told from code without running it
tracer      record each call that it makes
attempts    one watched call: what it gave, printed, used and changed
style       the one judge of words such as "recursive" and "pure"
"""
