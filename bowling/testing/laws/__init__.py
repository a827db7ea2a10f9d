"""Properties that need no oracle.

statements  the laws themselves
changes     games that differ from a given game in one known way
checks      which law holds under which rules, and how a scorer is tried
"""
