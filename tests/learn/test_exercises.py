"""What an `Exercise` says, and that it always comes back."""

import gc
import sys
from functools import reduce
from itertools import count
from operator import add

import pytest
from returns.result import Failure

from bowling import score
from bowling.course import check
from bowling.explore import Bowler
from bowling.learn import Exercise
from bowling.watching import tracer
from tests.helpers import GUTTERS

SUMS = [((list(range(length)),), sum(range(length))) for length in range(6)]
ADDING = Exercise(SUMS, hint="Add.")


def test_right_wrong_and_not_attempted_differ_in_words_sign_and_colour():
    three = [ADDING.check(answer) for answer in (sum, len, lambda rolls: ...)]
    assert [one.status for one in three] == ["right", "not yet", "not attempted"]
    hint = "Hint: Add. (This may not be your slip.)"
    assert str(three[1]) == f"Not yet. len([0]) should give 0, but it gave 1.\n{hint}"
    assert len({one._repr_html_().partition("</strong>")[0].split(";")[0] for one in three}) == 3
    assert "raised IndexError" in str(ADDING.check(list.pop))


def drains(rolls):
    return rolls.pop() + drains(rolls) if rolls else 0


def folds(rolls):
    return reduce(add, rolls, 0)


def borrows(rolls):
    return score([*rolls[:5], *GUTTERS][:20]).unwrap()


@pytest.mark.parametrize(
    ("how", "good", "bad", "words"),
    [
        ({"recursive": True}, drains, folds, "Now do it by recursion"),
        ({"uses": ["reduce"]}, folds, drains, "Now do it with `reduce`"),
        ({"alone": True}, folds, borrows, "`score` does the work"),
        ({"pure": True}, folds, drains, "changes its argument to []"),
    ],
)
def test_it_can_say_how_the_answer_must_work(how, good, bad, words):
    assert ADDING.check(bad).status == "right"
    assert Exercise(SUMS, "", **how).check(good).status == "right"
    assert words in Exercise(SUMS, "", **how).check(bad).message


def grows(rolls):
    found = []
    while True:
        found.append(len(rolls))


def hides(rolls):
    while True:
        try:  # noqa: SIM105
            rolls[0]
        except:  # noqa: E722
            pass


def chatters(rolls):
    while True:
        print("again")


def calls_a_helper(rolls):
    while folds(rolls) == 0:
        drains([1, 2, 3])


def drinks_the_sea(rolls):
    return [one for one in count()]  # noqa: C416


@pytest.mark.parametrize("answer", [grows, hides, chatters, calls_a_helper, drinks_the_sea])
def test_an_endless_loop_comes_back_with_its_line(answer, capsys, monkeypatch):
    monkeypatch.setattr(tracer, "MOST_STEPS", 50_000)
    hook = sys.gettrace()
    *_, question, place = ADDING.check(answer).message.splitlines()
    assert question.endswith("Is there a loop that never ends?")
    assert place.startswith("Line ")
    assert (sys.gettrace(), capsys.readouterr().out) == (hook, "")


def test_steps_that_get_slower_and_slower_are_stopped_by_the_clock():
    def copies():
        found = []
        while True:
            found = [*found, 0]

    assert tracer.Tracer({}, seconds=0.05).run(copies).stopped == "time"


def test_each_slip_has_its_line_and_its_own_advice_or_else_the_hint():
    def prints(rolls):
        print(sum(rolls))

    def divides(rolls):
        return sum(rolls) / len(rolls)

    def asks(rolls):
        return int(input("Pins? "))

    def leaves(rolls):
        sys.exit()

    said = {one: ADDING.check(one).message for one in (prints, divides, asks, leaves)}
    assert "in prints: print(sum(rolls))\n`print` only shows" in said[prints]
    assert "in divides: return sum(rolls) / len(rolls)" in said[divides]
    assert "in place of input()" in said[asks]
    assert "raised SystemExit" in said[leaves]
    assert [one for one in said if "Hint" in said[one]] == [divides, leaves]


def test_ctrl_c_is_not_taken_for_a_wrong_answer():
    def interrupted(rolls):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        ADDING.check(interrupted)


def test_a_failure_is_shown_whole_as_text_and_with_its_card():
    long = tuple(range(100))
    assert repr(long) in Exercise([((long,), 0)], "").check(len).message

    def mended(rolls):
        return "<b>" if sum(rolls) else 0

    feedback = check(mended)
    assert "| - - | - 1   |" in str(feedback)
    assert "<table" in feedback._repr_html_()
    assert "&lt;b&gt;" in feedback._repr_html_()


def test_what_is_no_exercise_is_told_so():
    def mises(rolls):
        return 0

    assert "Did you mean misses?" in check(mises).message
    assert "is not a function" in check(mises(())).message


def test_a_generator_of_ours_that_is_closed_during_a_check_is_not_its_work():
    unused = [Bowler.uniform().balls(seed=0)]
    next(unused[0])
    assert (
        Exercise(SUMS, "", alone=True).check(lambda rolls: unused.clear() or sum(rolls)).status
        == "right"
    )


@pytest.mark.parametrize(
    ("examples", "words"),
    [
        ([], "needs a list of examples"),
        ([((1,), 1), (2, 2)], "Example 2 of this exercise is badly formed: (2, 2)"),
        ([((1, 2), 3)], "has 2 arguments, and drains cannot take that number"),
        ([(([],), 0), (([1],), 1)], "too small to show a recursion"),
    ],
)
def test_examples_that_cannot_work_are_explained(examples, words):
    assert words in Exercise(examples, "", recursive=True).check(drains).message


@pytest.mark.parametrize("any_failure", [Failure, Failure(...)])
def test_an_example_can_want_any_failure(any_failure):
    exercise = Exercise([((0,), any_failure)], "")
    assert exercise.check(lambda _: Failure("in my own words")).status == "right"
    assert "should give any Failure, but it gave None" in exercise.check(lambda _: None).message


def test_garbage_that_is_collected_during_a_check_is_no_part_of_the_answer():
    def earlier():
        for number in range(3):
            try:
                yield number
            finally:
                [].append(number)

    def answer(number):
        gc.collect()
        return number

    cycle = [earlier()]
    cycle += [cycle, next(cycle[0])]
    del cycle
    assert Exercise([((1,), 1)], "", functional=True).check(answer).status == "right"


@pytest.mark.parametrize("wanted", [lambda x: x + 1, (abs,), {"add": abs}])
def test_an_example_that_wants_a_function_is_refused_with_advice(wanted):
    feedback = Exercise([((1,), wanted)], "A hint.").check(lambda n: wanted)
    assert "cannot be compared" in feedback.message
    assert Exercise([((abs,), abs)], "A hint.").check(lambda function: function)
