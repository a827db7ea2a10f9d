"""How to call somebody's scorer as it was written.

formats  the usual ways to write a game down for a program
call     the lines of Python that ask for a score, with a game in one format
usual    the call for a scorer that has the kata's usual shape
answers  a number, or what a scorer did in place of giving one
"""
