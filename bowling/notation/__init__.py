"""Text to rolls, and back.

marks     one ball as one mark, in any spelling
tokens    where one ball ends and the next begins
reader    marks to rolls, checking the frames that were written
parser    the readings that a line may have, and `parse`
writer    rolls to marks, and `notate`
likeness  whether some text is a game at all
"""
