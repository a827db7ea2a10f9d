"""From one submission to a verdict. `check` is the path, and these are its steps:

files, loader  which files are a student's work, imported as their own Python would
answers        how many answers those files hold. Only a single one is marked
discovery      which calls are scorers. It has the `candidates` tried in `trials`
runner         the scorer's answers to the games of the `exam`
findings       all that those showed, and its `style`
diagnosis      what is wrong with it. `conditions` says when, in one of the `clauses`
verdict        all of that, put together as one of the `reports`

A student's tests are marked by the mistakes that they catch:

grading        the rounds, and the grade that they give
running_tests  one test against one scorer, and `grade_tests` for tests that are functions
suites         the same for tests in files, which pytest runs
mutants        the right and the wrong scorers that the tests are run against
patching       how a mutant takes the place of the student's own scorer
"""


class MarkingError(BaseException):
    """Why a submission gets no mark. A student's `except Exception` must not swallow it."""


class NeverLoaded(MarkingError):
    """It was still loading when its time ran out."""
