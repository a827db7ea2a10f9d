import sys
from functools import cache
from operator import add

import pandas as pd
import pytest
from hypothesis import given

from bowling import CANDLEPIN, BowlingGame, Open, Rules, Strike, running_totals, score, split_frames
from bowling.learn import explain, trace, trace_fold
from bowling.testing import games, partial_games
from tests.helpers import ROLLS, bowling


@pytest.mark.parametrize("function", [score, split_frames])
def test_the_cores_real_recursion(function):
    traced = trace(function, ROLLS)
    assert traced.result == function(ROLLS)
    first, *splits = traced.calls
    assert (first.function, first.returned) == (function.__name__, traced.result)
    assert [(call.depth, call.function) for call in splits] == [(n + 1, "split") for n in range(11)]
    assert [call.took for call in splits[:3]] == [(10,), (7, 3), (9, 0)]
    assert splits[9].returned == (Strike((8, 1)),)
    assert splits[10].arguments == {"rolls": (8, 1), "frames_left": 0}


@pytest.mark.parametrize("fields", [{}, {"no_tap": 9}, {"earns": lambda frame: 1}])
@pytest.mark.parametrize("function", [score, split_frames])
def test_a_trace_of_the_core_is_one_ladder_whatever_its_rules_have_remembered(function, fields):
    rules = Rules(**fields)
    first, second = (trace(function, (10, 9, 0), rules=rules) for _ in range(2))
    assert str(first) == str(second)
    assert [call.depth for call in first.calls] == list(range(len(first.calls)))
    assert {call.function for call in first.calls[1:]} == {"split"}


def test_an_inner_helper_that_walks_an_index():
    def total(rolls):
        def go(rolls, i):
            return 0 if i == len(rolls) else rolls[i] + go(rolls, i + 1)

        return go(rolls, 0)

    first, *calls = trace(total, [3, 4]).calls
    assert (first.function, first.returned) == ("total", 7)
    assert [(call.took, call.returned) for call in calls] == [([3], 7), ([4], 4), (None, 0)]


def test_arguments_are_shown_as_they_were_even_if_changed_later():
    def drain(rolls):
        return rolls.pop(0) + drain(rolls) if rolls else 0

    assert [call.arguments["rolls"] for call in trace(drain, [1, 2]).calls] == [[1, 2], [2], []]


def test_a_tree_of_calls_and_what_a_cache_saves():
    def fib(n):
        return n if n < 2 else fib(n - 1) + fib(n - 2)

    assert [call.depth for call in trace(fib, 3).calls] == [0, 1, 2, 2, 1]
    assert "too many" in trace(fib, 40).problem
    fib = cache(fib)
    assert len(trace(fib, 40).calls) == 41


def same(rolls):
    return same(rolls)


def stuck(rolls):
    return stuck(rolls[1:] if rolls[0] == 10 else rolls)


def bottomless(rolls):
    return bottomless(rolls[1:])


def counting_down(rolls, n=3):
    return counting_down(rolls, n - 2) if n else 0


def looping(rolls):
    while rolls:
        pass


def off_the_end(rolls):
    return rolls[0] + off_the_end(rolls[1:])


@pytest.mark.parametrize(
    ("function", "cause"),
    [
        (same, "does not shrink"),
        (stuck, "does not shrink"),
        (bottomless, "no base case"),
        (counting_down, "no base case"),
        (looping, "a loop that never ends"),
        (off_the_end, "raised IndexError"),
    ],
)
def test_a_recursion_that_never_returns_is_cut_short_with_the_cause(function, cause):
    hook = sys.gettrace()
    traced = trace(function, (10, 7, 2))
    assert cause in traced.problem
    assert not any(call.finished for call in traced.calls)
    assert len(str(traced).splitlines()) < 20
    assert sys.gettrace() is hook


def test_values_stay_text_in_html():
    for shown in (trace(same, "<b>"), trace_fold(add, ["<b>"], "")):
        assert "&lt;b&gt;" in shown._repr_html_()
        assert "<b>" not in shown._repr_html_()


def test_a_fold_of_frames():
    steps = trace_fold(lambda total, frame: total + frame.points, [Open(1, 2), Open(3, 4)], 0)
    assert steps == ((0, Open(1, 2), 3), (3, Open(3, 4), 10))


@given(games() | partial_games())
def test_an_explanation_adds_up_to_the_card(rolls):
    frames = explain(rolls).unwrap()
    settled = [frame for frame in frames if not frame.waits_for]
    assert all(sum(frame.own + frame.bonus) == frame.points for frame in settled)
    assert tuple(frame.total for frame in settled) == running_totals(rolls).unwrap()
    assert str(frames).startswith(BowlingGame(rolls).scorecard())
    assert len(pd.DataFrame(frames)) == len(frames)


def test_the_explain_command():
    status, out, _ = bowling("explain", "7/ X X")
    assert status == 0
    assert out.splitlines()[3:] == [
        "Frame  Kind    Own pins  Bonus balls  Earns                   Total",
        "1      spare   7 + 3     10           20                      20",
        "2      strike  10        10           waits for 1 more ball",
        "3      strike  10                     waits for 2 more balls",
    ]
    assert "waits for its second ball" in bowling("explain", "7")[1]
    assert bowling("explain", "56")[0] == 1


def test_an_explanation_under_other_rules():
    rows = explain("X 33X 12", rules=CANDLEPIN).unwrap()
    assert [(row.kind, row.points, row.waits_for) for row in rows] == [
        ("strike", 16, ""),
        ("cleared", 10, ""),
        ("unfinished", None, "its third ball"),
    ]
    rows = explain(BowlingGame((10, 1, 2), rules=Rules(strike_bonus=3))).unwrap()
    assert [(row.points, row.total) for row in rows] == [(None, None), (3, None)]
    assert "None" not in str(rows)
    assert "strike  10" in bowling("explain", "--rules", "no-tap", "9")[1]


def test_a_trace_shows_the_rules_only_where_they_were_given():
    assert "Rules" not in str(trace(split_frames, (1, 2)))
    assert "split((1, 2), 10, Rules(balls=3))" in str(trace(split_frames, (1, 2), rules=CANDLEPIN))
