"""The known mistakes of scorers.

catalogue        ten-pin's, with their names and hints
wrong_scorers    scorers that get a legal game wrong
lenient_scorers  scorers that let a bad game through
derived          the wrong scorers of other rules, which follow from those rules
"""
