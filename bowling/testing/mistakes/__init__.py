"""The known mistakes of ten-pin scorers.

catalogue        their names and hints
wrong_scorers    scorers that get a legal game wrong
lenient_scorers  scorers that let a bad game through
"""
