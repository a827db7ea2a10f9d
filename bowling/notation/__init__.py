"""Text to rolls, and back.

marks     one ball as one mark
writer    rolls to marks, and `notate`
spelling  the many ways to type the same mark
cutting   where one ball ends and the next begins
gaps      what the space between two balls says about frames
reader    marks to rolls, checking the frames that were written
padding   flat lists that may have a 0 after each strike
parser    the readings that a line may have, and `parse`
remarks   the fouls and splits of a line
"""
