"""From a submission to a verdict on its scorer or its tests. `checking` is the path, in four steps:

1. Load it.

files         which files are a student's work, and a copy of them
importing     those files, imported as the student's own Python would
submission    their functions, classes and scripts
import_lines  how a test to paste can import those
trouble       why a submission gets no mark

2. `finding`: which of them is the scorer, and how it wants to be called.
3. `examining`: its answers to the fixed games, and its mark.
4. `explaining`: what is wrong with it.

`grading` takes the first two steps too, and then marks the tests of that scorer.
"""
