"""The checks of notebook 5, whose answers are strategies, properties and tests."""

from hypothesis import Phase, find, settings
from hypothesis import strategies as st
from hypothesis.errors import NoSuchExample
from returns.result import Failure

from bowling import parse, score
from bowling.learn import Feedback
from bowling.testing import games, grade_tests

SEARCH = settings(
    derandomize=True,
    database=None,
    max_examples=300,
    deadline=None,
    phases=[Phase.generate, Phase.shrink],
)


def not_yet(problem, hint):
    return Feedback("not yet", f"{problem}\nHint: {hint}")


def smallest(strategy, condition):
    """A list of the simplest value that meets the condition, or an empty one."""
    try:
        return [find(strategy, condition, settings=SEARCH)]
    except NoSuchExample:
        return []


def check_spares(answer):
    hint = "Choose the first ball, and the second follows. Which first balls leave a second?"
    every = [parse(f"{first}/").unwrap() for first in range(10)]
    if not isinstance(strategy := answer(), st.SearchStrategy):
        return not_yet(f"{strategy!r} is not a strategy.", hint)
    for wrong in smallest(strategy, lambda frame: frame not in every):
        return not_yet(f"It gives {wrong!r}, which is not a spare.", hint)
    for spare in every:
        if not smallest(strategy, spare.__eq__):
            return not_yet(f"It never gives {spare}.", hint)
    return Feedback("right", "It gives all ten spares, and nothing else.")


def check_proportion(answer):
    hint = "Each ball counts for its own frame, and for at most two strikes before it."
    played = []

    def is_false(rolls):
        played.append(rolls)
        return not answer(lambda game: score(game).unwrap(), rolls)

    for rolls in smallest(games(), is_false):
        return not_yet(f"It is false of a right scorer, for {rolls}.", hint)
    rolls = (0,) * 19 + (1,)
    for wrong in (0, 4):
        if answer(lambda _, wrong=wrong: wrong, rolls):
            return not_yet(f"It lets a score of {wrong} through for {rolls}.", hint)

    def holds(score):
        assert all(answer(score, rolls) for rolls in played)

    caught = grade_tests(holds, validation=False).caught
    return Feedback("right", f"It is true, and catches {len(caught)} wrong scorers by itself.")


def check_counterexample(answer):
    hint = "Give one game a big bonus, and the other a few more pins in open frames."
    more, fewer = answer()
    for rolls in (more, fewer):
        if isinstance(score(rolls), Failure):
            return not_yet(f"{rolls} has no score. {score(rolls).failure()}", hint)
    low, high = score(more).unwrap(), score(fewer).unwrap()
    facts = f"{sum(more)} pins score {low}, and {sum(fewer)} pins score {high}."
    return (
        Feedback("right", facts) if sum(more) > sum(fewer) and low < high else not_yet(facts, hint)
    )


def check_tests(answer):
    grade = grade_tests(answer(), validation=False)
    for test in grade.broken:
        return not_yet(f"{test} fails a right scorer.", "A test must be true before it is strong.")
    for mistake in sorted(grade.missed, key=lambda mistake: sum(mistake.smallest)):
        return not_yet(
            f"{grade}\nThe smallest game that would catch one: {mistake.smallest}", mistake.hint
        )
    return Feedback("right", str(grade))


JUDGES = {  # A judge, and arguments with which to see whether the answer is still blank.
    "spares": (check_spares, ()),
    "is_in_proportion": (check_proportion, (sum, (0,) * 20)),
    "more_pins_fewer_points": (check_counterexample, ()),
    "my_tests": (check_tests, ()),
}
