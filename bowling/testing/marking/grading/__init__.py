"""The verdict on somebody's tests: which of the known mistakes do they catch?

stand_ins    the right scorers and the wrong ones that the tests are run against
grade        the rounds of a grading, and its result
properties   Hypothesis tests, made quick and repeatable
functions    `grade_tests`, for tests that are given as Python objects

For tests in files:

suite        from the files to a grade
rounds       one run of pytest over them
tested       what they are testing
swapping     how a mutant takes the place of the student's own scorer
fake_module  the same where the tests come without a scorer
reading      what a test hands to its scorer, read back into balls
"""
