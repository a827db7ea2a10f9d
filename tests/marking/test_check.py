from dataclasses import replace
from functools import cache, partial

import pytest
from returns.converters import result_to_maybe

from bowling import TEN_PIN, BowlingGame, notate, score, score_line
from bowling.marking import check as checking
from bowling.marking.exam import exam_for
from bowling.testing import MISTAKES, assert_scorer, check_scorer, from_marks
from bowling.testing.mistakes import HIDING, VALIDATION
from tests.benchmark import MutableGame, bare_loop
from tests.conftest import thinned
from tests.helpers import GUTTERS
from tests.marking.other_shapes import Checking, by_frames, by_index, scorer_with
from tests.oracle import judge


@cache
def with_every_small_game(rules):
    return replace(thinned(rules), covering=exam_for(rules).covering)


@pytest.mark.usefixtures("no_sentence")
@pytest.mark.parametrize("mistake", MISTAKES, ids=lambda mistake: mistake.name)
def test_each_mistake_is_caught_at_its_smallest_game_and_told_from_the_others(mistake, monkeypatch):
    monkeypatch.setattr(checking, "exam_for", with_every_small_game)
    is_legal = isinstance(judge(mistake.smallest), int)
    found = check_scorer(mistake.scorer, validation=not is_legal).failure()
    assert (found.mistake, found.rolls) == (mistake, mistake.smallest)
    assert mistake.hint in str(found)


def test_the_covering_set_has_every_pair_of_frames_at_every_position():
    games = [tuple(notate(rolls).unwrap().split()) for rolls in exam_for(TEN_PIN).covering]
    assert [len({game[n : n + 2] for game in games}) for n in range(9)] == [66 * 66] * 8 + [
        66 * 241
    ]
    for n in range(8):
        assert len({game[n + 2][0] for game in games if game[n : n + 2] == ("X", "X")}) == 11


@pytest.mark.usefixtures("short_exam", "no_sentence")
@pytest.mark.parametrize("mistake", [*VALIDATION, HIDING], ids=lambda mistake: mistake.name)
def test_each_other_mistake_is_named_in_code_of_another_shape(mistake):
    is_legal = isinstance(judge(mistake.smallest), int)
    found = check_scorer(scorer_with(mistake.name), validation=not is_legal).failure()
    assert found.mistake == mistake


@pytest.mark.parametrize("scorer", [partial(by_index, slip=""), partial(by_frames, slip="")])
def test_without_its_slip_the_code_of_another_shape_is_right(scorer):
    assert all(scorer(rolls) == judge(rolls) for rolls in exam_for(TEN_PIN).random)


@pytest.mark.usefixtures("short_exam", "no_sentence")
def test_a_scorer_that_checks_only_pairs_of_balls_lets_the_last_one_through():
    def by_pairs(rolls):
        stands_alone = len(rolls) > 2 and rolls[-1] == 11 and judge([*rolls[:-1], 10]) != "illegal"
        return score([*rolls[:-1], 10] if stands_alone and rolls[-2] else rolls)

    found = check_scorer(by_pairs, validation=True).failure()
    assert found.mistake.name == "accepts 11 as the last ball"


def draining(rolls):
    total = bare_loop(rolls)
    rolls.clear()
    return total


@pytest.mark.usefixtures("short_exam")
@pytest.mark.parametrize(
    "scorer",
    [
        score,
        lambda rolls: result_to_maybe(score(rolls)),
        MutableGame,
        Checking,
        from_marks(score_line),
    ],
)
def test_a_right_scorer_of_any_shape_passes(scorer):
    checked = check_scorer(scorer, validation=True).unwrap()
    assert checked.covering == len(thinned(TEN_PIN).covering)
    assert checked.bad > 1000


def test_a_pass_has_been_through_the_whole_covering_set():
    assert check_scorer(bare_loop).unwrap().covering == len(exam_for(TEN_PIN).covering) > 50_000


@pytest.mark.usefixtures("short_exam", "no_sentence")
def test_validation_is_an_option_and_each_call_gets_a_fresh_list():
    assert check_scorer(draining).unwrap().bad == 0
    assert check_scorer(draining, validation=True).failure().mistake.name == "checks nothing"


def test_a_bug_beyond_the_covering_set_is_shrunk_and_not_named():
    def capped(rolls):
        return min(judge(rolls), 200)

    found = check_scorer(capped).failure()
    assert (found.mistake, found.frame, found.actual) == (None, None, 200)
    assert 200 < found.expected <= 203
    assert "Mistake:" not in str(found)
    assert check_scorer(capped).failure() == found


@pytest.mark.parametrize(
    ("scorer", "what"),
    [
        (lambda _: 1 / 0, "raised ZeroDivisionError"),
        (print, "returned None"),
        (repr, "returned '["),
    ],
)
def test_a_scorer_that_gives_no_number(scorer, what):
    found = check_scorer(scorer).failure()
    assert (found.rolls, found.mistake) == (GUTTERS, None)
    assert what in str(found.actual)


@pytest.mark.usefixtures("no_sentence")
def test_the_report_blames_the_frame_whose_bonus_is_wrong():
    def weak_in_frame_4(rolls):
        return bare_loop(rolls) - (rolls[8] if rolls[:6] == [0] * 6 and rolls[6:8] == [3, 7] else 0)

    found = check_scorer(weak_in_frame_4).failure()
    assert (found.frame, found.expected, found.actual) == (4, 12, 11)
    assert "| 3 / | 1 - |" in str(found)


@pytest.mark.usefixtures("short_exam", "no_sentence")
@pytest.mark.parametrize(
    "slip",
    [
        lambda rolls: rolls[-1] * (rolls[-3] + rolls[-2] == 10),  # A bonus too many, in frame 10.
        lambda rolls: (
            -sum(rolls[-2:]) * (len(rolls) == 19 and rolls[-3] == 10)
        ),  # Frame 10 is lost.
    ],
)
def test_no_frame_is_blamed_where_it_could_be_another(slip):
    assert check_scorer(lambda rolls: bare_loop(rolls) + slip(rolls)).failure().frame is None


@pytest.mark.usefixtures("short_exam", "no_sentence")
def test_marks_go_by_skill():
    scorers = [
        lambda rolls: 0,
        sum,
        scorer_with("no spare bonus"),
        scorer_with("fill balls dropped"),
    ]
    zero, pins, no_spares, no_fill = (check_scorer(one).failure() for one in scorers)
    assert zero.mark == 0 < pins.mark < no_spares.mark < no_fill.mark < 100
    assert [skill for skill, credit in no_fill.skills if credit < 100] == ["the last frame"]
    lax = check_scorer(bare_loop, validation=True).failure()
    assert [skill for skill, credit in lax.skills if credit < 100] == ["validation"]


class Stingy(BowlingGame):
    def roll(self, pins):
        return super().roll(pins).map(lambda game: Stingy(game.rolls))

    def score(self):
        return super().score().map(lambda total: min(total, 5))


class Lax(MutableGame):
    def roll(self, pins):
        super().roll(max(pins, 0))


@pytest.mark.usefixtures("short_exam", "no_sentence")
@pytest.mark.parametrize(
    ("name", "wrong", "right", "shape"),
    [
        ("sum", sum, bare_loop, lambda function: function),
        ("score", lambda line: score_line(line).map(lambda n: n // 2), score_line, from_marks),
        ("Stingy", Stingy, BowlingGame, lambda cls: cls),
        ("Lax", Lax, MutableGame, lambda cls: cls),
    ],
)
def test_the_pasted_test_fails_until_the_scorer_is_mended(name, wrong, right, shape):
    test = check_scorer(shape(wrong), validation=True).failure().test
    assert "bowling" not in test
    code = "\n".join(line for line in test.splitlines() if not line.startswith("from "))
    exec(code + "\ntest_this_game()", {name: right})
    with pytest.raises((AssertionError, pytest.fail.Exception)):
        exec(code + "\ntest_this_game()", {name: wrong})


def test_assert_scorer_raises_the_diagnosis_and_hides_our_frames(short_exam):
    assert assert_scorer(score) is None
    with pytest.raises(AssertionError, match="only adds up the pins") as raised:
        assert_scorer(sum)
    assert "| 11  |  12   |" in str(raised.value) and "Mark:" not in str(raised.value)
    assert [entry.path.name for entry in raised.traceback.filter(raised)] == ["test_check.py"]
