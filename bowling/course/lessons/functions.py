"""2b. Functions as values."""

from itertools import product

from bowling.core.rules import Rolls
from bowling.course.comparing import ComparedExercise, Typed, each
from bowling.course.inputs import NAMES, scores

CHANGES = [Typed("lambda total: total + 20"), Typed("lambda total: total * 2"), Typed("str")]
TESTS = [Typed("lambda total: total >= 150"), Typed("lambda total: total % 2 == 0")]


def some_scores() -> list[Rolls]:
    return scores()[:14] + scores()[14::6]


best_first = ComparedExercise(
    each(
        lambda: (
            tuple(zip(NAMES, one, strict=False)) for one in scores() if len({*one}) == len(one)
        )
    ),
    "The key gets one pair, and gives its score. The highest comes first.",
)
with_extra = ComparedExercise(
    lambda: product((0, 20, 47), (0, 150)),
    "Return a function of one score. Do not call it.",
    written="{name}({0})({1})",
)
at_most = ComparedExercise(
    lambda: product((100, 300), (0, 100, 290, 320)),
    "Which built-in function gives the lower of two numbers? Fix its first argument.",
    written="{name}({0})({1})",
)
my_map = ComparedExercise(
    lambda: ((change, one) for one in some_scores() for change in CHANGES),
    "Call the function on the first item, and pass the function itself on with the rest.",
)
my_filter = ComparedExercise(
    lambda: ((test, one) for one in some_scores() for test in TESTS),
    "Keep the item itself, and not what the test gives.",
)
my_reduce = ComparedExercise(
    lambda: (
        (Typed(step), one, start)
        for one in some_scores()
        for step, start in (("max", 120), ("lambda seen, total: (*seen, total)", ()))
    ),
    "The step gets the result so far, and then one item. Its result is the next call's start.",
)
my_compose = ComparedExercise(
    lambda: product(CHANGES, CHANGES[:2], (0, 150)),
    "Return a function. It calls the inner function first, and gives that result to the outer.",
    written="{name}({0}, {1})({2})",
)
series = ComparedExercise(
    lambda: ((extra, one) for one in some_scores() for extra in (0, 20, 160)),
    "Add the extra pins first, and then cut each score at 300. The last step is `sum`.",
)
