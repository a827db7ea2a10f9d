"""A trace says only what happened."""

from functools import cache
from itertools import islice

import pytest
import toolz

from bowling.learn import trace, trace_fold, trace_steps


def total(n):
    return n + total(n - 1) if n else 0


def walk(rolls, place=0):
    return rolls[place] + walk(rolls, place + 1) if place < len(rolls) else 0


def climb(n):
    return n if n == 5000 else climb(n + 1)


def sink(n):
    return n if n == -5000 else sink(n - 1)


def halve(n):
    return n and halve(n / 2)


def pad(rolls, frames=5000):
    return frames and pad(rolls[1:], frames - 1)


def drink(balls):
    return 0 if next(balls, None) is None else 1 + drink(balls)


def test_a_deep_recursion_that_is_right_gives_its_result():
    assert (trace(total, 250).result, trace(walk, (1,) * 250).result) == (31375, 250)
    assert str(trace(total, 250)).endswith("\nreturns 31375")


@pytest.mark.parametrize(
    ("function", "argument"),
    [
        (total, 5000),
        (walk, (1,) * 5000),
        (climb, 0),
        (sink, 0),
        (halve, 8),
        (pad, (1, 2)),
        (drink, iter(range(5000))),
    ],
    ids=lambda one: getattr(one, "__name__", ""),
)
def test_one_that_is_too_deep_is_not_blamed(function, argument):
    assert "I cannot tell whether it would end" in trace(function, argument).problem


def test_an_index_that_runs_past_the_end_has_no_base_case():
    def past(rolls, place):
        return sum(rolls[place : place + 1]) + past(rolls, place + 1)

    assert (
        "no base case is reached. `place` has gone past the end" in trace(past, (1, 2), 0).problem
    )


def test_an_exception_is_no_return_even_through_except_and_finally():
    def passes_on(n):
        try:
            return passes_on(n - 1) if n else 1 / n
        except KeyError:
            return 0
        finally:
            n += 1

    def catches(n):
        try:
            return catches(n - 1) if n else 1 / n
        except ZeroDivisionError:
            if n == 0:
                raise

    assert str(trace(passes_on, 2)).count("raises ZeroDivisionError") == 3
    assert "returns" not in str(trace(passes_on, 2))
    assert str(trace(catches, 1)).splitlines()[2:] == ["| raises ZeroDivisionError", "returns None"]


def test_a_generator_is_one_call_with_all_that_it_yields():
    def down(n):
        if n:
            yield n
            yield from down(n - 1)

    traced = trace(down, 2)
    lines = [
        "down(2)",
        "| down(1)",
        "| | down(0)",
        "| | yields nothing",
        "| yields 1",
        "yields 2, 1",
    ]
    assert str(traced).splitlines() == lines
    assert list(traced.result) == [2, 1]


def test_an_endless_generator_is_asked_for_a_few_items_and_can_go_on():
    def up(n):
        yield n
        yield from up(n + 1)

    traced = trace(up, 0)
    assert (traced.problem, traced.note) == ("", "Only the first 50 items were asked for.")
    assert list(islice(traced.result, 60)) == list(range(60))


def test_a_warm_cache_is_named():
    @cache
    def fib(n):
        return n if n < 2 else fib(n - 1) + fib(n - 2)

    fib(10)
    assert "The cache of fib answered 1 call" in str(trace(fib, 10))
    assert "It returned 55" in str(trace(fib, 10))
    assert "answered 2 calls" in str(trace(fib, 11))


def test_a_cache_that_cannot_be_asked_is_allowed_for():
    remembered = toolz.memoize(total)
    remembered(3)
    assert "If its decorator is a cache" in str(trace(remembered, 3))


def even(n):
    return n == 0 or odd(n - 1)


def odd(n):
    return n != 0 and even(n - 1)


@pytest.mark.parametrize("n", range(4))
def test_a_mutual_recursion_keeps_every_call(n):
    assert [call.function for call in trace(even, n).calls] == ["even", "odd", "even", "odd"][
        : n + 1
    ]


def test_text_is_shown_as_it_is():
    def length(text):
        return 1 + length(text[1:]) if text else 0

    assert "length('X  first=7')" in str(trace(length, "X  first=7"))
    assert "white-space:pre" in trace(length, "X  7")._repr_html_()


def test_an_index_is_known_by_its_use_and_a_counter_is_not_one():
    def strikes(rolls):
        def go(frame, ball):
            return 0 if frame == 2 else go(frame + 1, ball + (1 if rolls[ball] == 10 else 2))

        return go(0, 0)

    def repeats(rolls, i):
        return rolls if i == 2 else repeats(rolls, i + 1)

    assert [call.took for call in trace(strikes, (3, 4, 10)).calls] == [None, (3, 4), (10,), None]
    assert "takes" not in str(trace(repeats, (3, 4, 5), 0))


def test_a_loop_on_one_line_is_cut_short():
    names = {}
    exec("def spin():\n    while True: pass", names)
    assert "a loop that never ends" in trace(names["spin"]).problem


def test_a_tree_of_calls_is_drawn_as_a_tree():
    def fib(n):
        return n if n < 2 else fib(n - 1) + fib(n - 2)

    assert str(trace(fib, 3)).splitlines() == [
        "fib(3)  returns 2",
        "|-- fib(2)  returns 1",
        "|   |-- fib(1)  returns 1",
        "|   `-- fib(0)  returns 0",
        "`-- fib(1)  returns 1",
        "In the end, fib returns 2",
    ]
    assert "└──" in trace(fib, 3)._repr_html_()


def test_nested_lists_are_shown_as_they_were_at_the_call():
    def grow(count, rows):
        rows[0].append(count)
        return grow(count - 1, rows) if count else rows

    assert [call.arguments["rows"] for call in trace(grow, 1, [[]]).calls] == [[[]], [[1]]]


def test_slips_in_a_trace_are_explained():
    def total(rolls):
        return rolls[0] + total(rolls[1:])

    assert trace(total, (1, 2)).problem.endswith("base case missing, or does it come too late?")
    assert "7 is not a function" in str(trace(sum((3, 4))))
    assert "not trace(f(x))" in str(trace(total))


def test_endless_printing_is_held_back(capsys):
    def chatter(count):
        print("at", count)
        return chatter(count + 1)

    *_, shown, gap = trace(chatter, 0).note.splitlines()
    assert (shown, gap, capsys.readouterr().out) == ("at 19", "... and 880 more lines", "")


def test_takes_is_said_only_where_it_is_true_of_every_call():
    def back(rolls):
        return rolls[-1] + back(rolls[:-1]) if rolls else 0

    def weigh(rolls, place):
        return rolls[len(rolls) - 1 - place] + weigh(rolls, place + 1) if place < 3 else 0

    assert "takes" not in str(trace(back, (5, 5, 3))) + str(trace(weigh, (1, 2, 3), 0))


def test_an_object_with_no_repr_shows_its_fields_as_they_were_and_a_function_its_name():
    class Card:
        def __init__(self):
            self.balls = []

    def fill(card, how, count):
        card.balls.append(count)
        return count and fill(card, how, count - 1)

    lines = str(trace(fill, Card(), total, 1)).splitlines()
    assert lines[:2] == ["fill(Card(balls=[]), total, 1)", "| fill(Card(balls=[1]), total, 0)"]


@pytest.mark.parametrize("start", ["X", (10,), [10]])
def test_an_argument_that_doubles_is_stopped(start):
    def grow(rolls):
        return grow(rolls + rolls)

    def nest(rolls):
        return nest((rolls, rolls))

    assert "10 MB" in str(trace(grow, start)) and "10 MB" in str(trace_steps(grow, start))
    assert "10 MB" in str(trace_fold(lambda so_far, _: so_far + so_far, range(99), start))
    assert "Cut short" in str(trace(nest, start))


def test_a_step_that_raises_leaves_the_table_so_far():
    fold = trace_fold(lambda total, pins: total + pins, (3, 4, "X", 1), 0)
    assert [step.after for step in fold] == [3, 7]
    assert "given 7 and 'X'. It raised TypeError" in str(fold) and "TypeError" in fold._repr_html_()
