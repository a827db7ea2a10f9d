import pickle
from dataclasses import dataclass

import pytest
from returns.pipeline import flow
from returns.pointfree import alt, bind, lash, map_
from returns.result import Failure, Result, Success, safe

from bowling import BowlingGame, parse, score
from bowling.learn import Exercise, trace, trace_fold, trace_result


def half(number):
    return Failure("<odd>") if number % 2 else Success(number // 2)


def with_dots(number):
    return half(number).bind(half).map(str).alt(len).lash(Success)


def with_flow(number):
    return flow(number, half, bind(half), map_(str), alt(len), lash(Success))


def with_a_helper(number):
    def finish(result):
        return result.alt(len).lash(Success)

    return finish(half(number).bind(half).map(str))


@pytest.mark.parametrize("chain", [with_dots, with_flow, with_a_helper])
def test_only_the_functions_own_steps_are_shown(chain):
    assert [tuple(step) for step in trace_result(chain, 6)] == [
        ("bind", "half", Success(3), Failure("<odd>"), False),
        ("map", "str", Failure("<odd>"), Failure("<odd>"), True),
        ("alt", "len", Failure("<odd>"), Failure(5), False),
        ("lash", "Success", Failure(5), Success(5), False),
    ]
    assert [step.skipped for step in trace_result(chain, 8)] == [False, False, True, True]


def test_the_steps_of_score_and_of_a_chain_that_uses_it():
    assert [step.function for step in trace_result(score, [1] * 20)] == ["all_frames", "total_of"]
    chain = trace_result(lambda line: parse(line).bind(score), "X" * 12)
    assert ([step.function for step in chain], chain.result) == (["score"], Success(300))
    assert str(pickle.loads(pickle.dumps(chain))) == str(chain)


def rows(chain):
    return [" ".join(line.split()) for line in str(chain).splitlines()[1:]]


def test_a_chain_that_begins_in_a_helper_or_in_a_recursive_call_keeps_its_steps():
    def halve(number, times):
        return halve(number, times - 1).bind(half) if times else Success(number).map(abs)

    assert [step.skipped for step in trace_result(halve, 6, 3)] == [False, False, False, True]
    assert len(trace_result(safe(lambda: halve(8, 2).unwrap()))) == 3


def test_the_steps_inside_a_step_stand_between_its_beginning_and_its_end():
    def quarter(number):
        return half(number).bind(half)

    assert rows(trace_result(lambda: Success(8).bind(quarter).map(str))) == [
        *("start 8", "bind(quarter) begins", "| start 4", "| bind(half) 2", "end of bind 2"),
        *("map(str) '2'", "returned '2'"),
    ]


def test_each_for_of_do_is_a_step_and_the_last_row_is_what_was_returned():
    def added(*numbers):
        x, y, z = numbers
        return Result.do(a + b + c for a in half(x) for b in half(y) for c in half(z))

    assert rows(trace_result(added, 2, 4, 6)) == ["for a 1", "for b 2", "for c 3", "returned 6"]
    assert rows(trace_result(added, 2, 3, 6))[1:] == [
        *("for b '<odd>'", "for c skipped", "returned '<odd>'")
    ]
    assert rows(trace_result(lambda: half(2).map(str).value_or(None)))[-1] == "It returned '1'."


def test_our_steps_are_not_shown_as_theirs_and_another_kind_of_chain_is_named():
    assert len(trace_result(lambda: score([1] * 20))) == 0
    chain = trace_result(lambda: BowlingGame((10,)).score().map(str).value_or("not yet"))
    assert (len(chain), "chain of Maybe" in str(chain)) == (0, True)


def test_an_object_is_shown_as_it_was_at_each_call():
    @dataclass(eq=False)
    class Card:
        balls: list

    def fill(cards, card):
        card.balls.append(len(cards))
        return fill(cards[1:], card) if cards else card

    traced = trace(fill, (Card([]),), Card([]))
    assert [call.arguments["card"].balls for call in traced.calls] == [[], [1]]
    assert len(traced.calls[0].took) == 1
    folded = trace_fold(lambda card, _: fill((), card), "ab", Card([]))
    assert [step.after.balls for step in folded] == [[0], [0, 0]]


def test_both_tracks_are_drawn_and_text_stays_text():
    html = trace_result(with_dots, 6)._repr_html_()
    assert "&lt;odd&gt;" in html and "<odd>" not in html
    assert html.count("border-left") == 2 * 6


def test_what_goes_wrong_is_said():
    assert "ZeroDivisionError" in str(trace_result(lambda: Success(0).map(lambda n: 1 / n)))
    assert "no call of map" in str(trace_result(len, "ab"))
    assert "trace_result(f, x)" in str(trace_result(score([1])))


def test_a_students_recursion_is_not_buried_by_ours():
    def best(games):
        return max(score(games[0]).unwrap(), best(games[1:])) if games else 0

    class League:
        def best(self, games):
            return max(score(games[0]).unwrap(), self.best(games[1:])) if games else 0

    for function in (best, League().best):
        assert [call.function for call in trace(function, ([1] * 20,) * 4).calls] == ["best"] * 5


def test_feedback_is_true_only_if_it_is_right():
    exercise = Exercise([((1,), 2)], "Add one.")
    answers = (lambda n: n + 1, lambda n: n, lambda n: ...)
    assert [bool(exercise.check(answer)) for answer in answers] == [True, False, False]
