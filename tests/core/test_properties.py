"""What holds for every game, and some things that only seem to."""

from hypothesis import given
from hypothesis import strategies as st
from returns.result import Result, Success

from bowling import (
    TEN_PIN,
    NotAPinCount,
    Rules,
    max_score,
    parse,
    pins_standing,
    roll,
    running_totals,
    score,
    split_frames,
    take_game,
)
from bowling.testing import games, law_tests, partial_games
from tests.helpers import NINE_GUTTER_FRAMES, RULED_FUNCTIONS, sample, verdict
from tests.oracle import judge

TestLaws = law_tests(score)

# Both draws of `any_rules` in one example give the same rules, so the game fits them.
any_rules = st.shared(st.just(TEN_PIN) | st.from_type(Rules))
any_game = any_rules.flatmap(lambda rules: games(rules=rules))


@given(games())
def test_a_score_is_between_the_pins_and_three_times_the_pins(rolls):
    assert sum(rolls) <= score(rolls).unwrap() <= min(3 * sum(rolls), 300)


@given(any_rules, any_game)
def test_the_totals_never_fall_and_end_at_the_score(rules, rolls):
    totals = running_totals(rolls, rules=rules).unwrap()
    assert len(totals) == len(split_frames(rolls, rules=rules).unwrap()) == rules.frames
    assert list(totals) == sorted(totals)
    assert Success(totals[-1]) == score(rolls, rules=rules)


@given(any_rules, any_game)
def test_a_settled_total_never_changes(rules, rolls):
    for n in range(len(rolls)):
        early = running_totals(rolls[:n], rules=rules).unwrap()
        assert running_totals(rolls, rules=rules).unwrap()[: len(early)] == early


@given(any_rules, any_game)
def test_max_score_never_rises_and_ends_at_the_score(rules, rolls):
    best = [max_score(rolls[:n], rules=rules).unwrap() for n in range(len(rolls) + 1)]
    assert best == sorted(best, reverse=True)
    assert Success(best[-1]) == score(rolls, rules=rules)


@given(partial_games())
def test_in_ten_pin_clearing_every_rack_reaches_max_score(rolls):
    best = max_score(rolls).unwrap()
    while judge(rolls) == "unfinished":
        rolls = roll(rolls, pins_standing(rolls).unwrap()).unwrap()
    assert judge(rolls) == best


@given(any_rules, any_game, any_game)
def test_take_game_leaves_the_next_game_whole(rules, first, second):
    source = iter(first + second)
    assert (take_game(source, rules=rules), tuple(source)) == (Success(first), second)


@given(any_rules, any_game, st.lists(st.integers(-1, 13), max_size=3))
def test_the_oracle_agrees_wherever_a_game_is_cut_and_whatever_follows(rules, rolls, more):
    for n in range(len(rolls) + 1):
        assert verdict(rolls[:n], rules) == judge(rolls[:n], rules)
        assert verdict((*rolls[:n], *more), rules) == judge((*rolls[:n], *more), rules)


any_value = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.binary(),
    lambda inner: st.lists(inner) | st.tuples(inner) | st.dictionaries(st.text(), inner),
    max_leaves=10,
)
good_balls_then_anything = st.builds(
    lambda rolls, values: [*rolls, *values], partial_games(), st.lists(any_value, min_size=1)
)
anything = any_value | good_balls_then_anything


@given(anything)
def test_nothing_raises(value):
    results = [function(value) for function in (*RULED_FUNCTIONS, parse)]
    for result in [*results, roll(value, 1), roll((), value), score((), rules=value)]:
        assert isinstance(result, Result)
        assert str(result)


def test_anything_reaches_bad_values_deep_in_a_game():
    errors = [score(value).swap().value_or(None) for value in sample(anything, count=300)]
    assert len({error.frame for error in errors if isinstance(error, NotAPinCount)}) >= 7


def test_it_is_false_that_more_pins_make_a_higher_score():
    more, fewer = (9, 0) * 3 + (0,) * 14, (5, 5, 5, 5, 5, 0) + (0,) * 14
    assert sum(more) > sum(fewer)
    assert score(more).unwrap() < score(fewer).unwrap()


def test_it_is_false_that_the_order_of_frames_does_not_matter():
    assert score((5, 5, 1, 0) + (0,) * 16) != score((1, 0, 5, 5) + (0,) * 16)


def test_it_is_false_that_a_strike_always_lifts_the_score_above_the_pins():
    rolls = (*NINE_GUTTER_FRAMES, 10, 10, 10)
    assert score(rolls) == Success(sum(rolls))
