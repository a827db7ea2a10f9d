import pickle

import pytest
from returns.pipeline import flow
from returns.pointfree import alt, bind, lash, map_
from returns.result import Failure, Success

from bowling import parse, score
from bowling.learn import Exercise, trace, trace_result


def half(number):
    return Success(number).map(abs).bind(lambda n: Failure("<odd>") if n % 2 else Success(n // 2))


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


def test_both_tracks_are_drawn_and_text_stays_text():
    html = trace_result(with_dots, 6)._repr_html_()
    assert "&lt;odd&gt;" in html and "<odd>" not in html
    assert html.count("border-left") == 2 * 5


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
