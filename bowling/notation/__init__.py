"""Text to rolls, and back.

marks     one ball as one mark, and `notate`
spelling  the many ways to type the same mark
gaps      what the space between two balls says about frames
reader    marks to rolls, checking the frames that were written
parser    the readings that a line may have, and `parse`
"""
