"""How to call somebody's scorer as it was written.

forms         the usual ways to write a game down for a program
calls         the lines of Python that may ask a function or a class for a score
way           one call with one form
trying        which ways give scores
finding       which of them is the scorer
adapters      a scorer of any shape, made to answer in one way
answers       a number, or what a scorer did in place of giving one
watch         a time limit, and a sink for what a scorer prints
shared_state  what a scorer keeps between games, and how to put it back
"""
