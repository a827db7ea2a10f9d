"""The sentence that says when a scorer is wrong, read as a student would and tried on new games."""

import re
from functools import cache

import pytest

from bowling.testing import check_scorer
from bowling.testing.mistakes import SCORING
from tests.benchmark import bare_loop, mixed_games
from tests.marking.other_shapes import scorer_with
from tests.oracle import judge


@cache
def new_games():
    return {rolls: judge(rolls) for rolls in mixed_games(800)}


def frames_of(rolls):
    """For each of the ten frames: its own balls, and all the balls after it."""
    for _ in range(10):
        size = 1 if rolls[0] == 10 else 2
        yield rolls[:size], rolls[size:]
        rolls = rolls[size:]


def is_true(fact, own, after):
    fact, _, follower = fact.partition(" followed by ")
    next_two = sum(after[:2]) if after[1:] and after[0] < 10 else None
    is_followed = {
        "": True,
        "a miss": after[:1] == (0,),
        "a strike": after[:1] == (10,),
        "a spare": next_two == 10,
        "an open frame": next_two in range(10),
    }
    is_so = {
        "is a strike": own == (10,),
        "is a spare": sum(own) == 10 and len(own) == 2,
        "is a strike or a spare": sum(own) == 10,
        "is open": sum(own) < 10,
        "is a spare that starts with a miss": own == (0, 10),
        "knocks down a pin": sum(own) > 0,
        "has a miss": 0 in own,
    }
    return is_so[fact] and is_followed[follower]


def holds(sentence, rolls):
    subject = r"(?:a frame|frame (\d+)(?: or (\d+))?|one of frames (\d+) to (\d+))"
    *numbers, fact = re.fullmatch(rf"Wrong only when {subject} (.*)\.", sentence).groups()
    numbers = [int(number) for number in numbers if number] or [1, 10]
    frames = list(frames_of(rolls))[numbers[0] - 1 : numbers[-1]]
    return any(is_true(fact, *frame) for frame in frames)


def total_by(scorer, rolls):
    try:
        if not isinstance(scorer, type):
            return scorer(list(rolls))
        game = scorer()
        for pins in rolls:
            game.roll(pins)
        return game.score()
    except (IndexError, ValueError):
        return None


@pytest.mark.usefixtures("short_exam")
@pytest.mark.parametrize("mistake", SCORING[:-1], ids=lambda mistake: mistake.name)
def test_in_code_of_another_shape_a_mistake_is_named_and_its_sentence_is_true(mistake):
    scorer = scorer_with(mistake.name)
    found = check_scorer(scorer).failure()
    assert found.mistake == mistake
    if found.when is None:  # No short clause is true of these.
        assert mistake.name in ("a spare seen across two frames", "refuses a gutter ball")
        return
    wrong = [rolls for rolls, total in new_games().items() if total_by(scorer, rolls) != total]
    assert all(holds(found.when, rolls) for rolls in [found.rolls, *wrong]), found.when
    assert not all(holds(found.when, rolls) for rolls in new_games()), "It should tell something."


def wrong_if(is_wrong):
    return lambda rolls: bare_loop(rolls) + is_wrong(list(frames_of(tuple(rolls))))


@pytest.mark.parametrize(
    ("is_wrong", "when"),
    [
        (
            lambda frames: frames[9][0] == (10,) and any(frames[9][1]),
            "Wrong only when frame 10 is a strike.",
        ),
        (
            lambda frames: frames[3][0] == frames[4][0] == (10,),
            "Wrong only when frame 4 is a strike followed by a strike.",
        ),
        (
            lambda frames: frames[5][0] + frames[5][1][:1] == (6, 4, 7),
            "Wrong only when frame 6 is a spare.",
        ),
        (lambda frames: 1, "Wrong on all 2,000 games that were tried."),
        (lambda frames: sum(frames[0][0] + frames[0][1]) % 2 == 0, None),
    ],
)
def test_the_sentence_for_a_bug_that_has_no_name(is_wrong, when):
    assert check_scorer(wrong_if(is_wrong)).failure().when == when


def test_one_wrong_game_in_the_covering_set_is_enough_to_refute_a_sentence():
    rare = [0] * 4 + [3, 4, 2, 5] + [0] * 12

    def scorer(rolls):
        return bare_loop(rolls) + (rolls[0] == 10 or rolls == rare)

    when = check_scorer(scorer).failure().when
    assert when is None or holds(when, tuple(rare))


@pytest.mark.parametrize("total", [1, 37, 152, 237, 299])
def test_a_bug_at_one_total_is_found_and_no_frame_or_line_is_blamed(total):
    found = check_scorer(lambda rolls: bare_loop(rolls) + (bare_loop(rolls) == total)).failure()
    assert (found.expected, found.when, found.line) == (total, None, None)


def test_a_bug_at_one_place_in_the_rolls_is_not_blamed_on_a_frame():
    found = check_scorer(lambda rolls: bare_loop(rolls) + (rolls[6:8] == [9, 1])).failure()
    wrong = [(10, 10, 0, 0, 0, 0, 9, 1) + (0,) * 10, (10,) * 6 + (9, 1) + (0,) * 6]
    assert found.when is None or all(holds(found.when, rolls) for rolls in wrong), found.when


def long_spare_bonus(rolls, frames=10):
    if frames == 0:
        return 0
    if rolls[0] == 10:
        return sum(rolls[:3]) + long_spare_bonus(rolls[1:], frames - 1)
    if rolls[0] + rolls[1] == 10:
        return sum(rolls[:4]) + long_spare_bonus(rolls[2:], frames - 1)
    return sum(rolls[:2]) + long_spare_bonus(rolls[2:], frames - 1)


def test_the_line_that_the_wrong_games_run_is_quoted_with_its_counts():
    found = check_scorer(long_spare_bonus).failure()
    assert found.line == long_spare_bonus.__code__.co_firstlineno + 6
    counts = rf"Every wrong game that I tried runs line {found.line} of test_when.py, and \d+% of"
    assert re.search(rf"{counts} the right ones: return sum\(rolls\[:4\]\)", str(found))


@pytest.mark.usefixtures("short_exam")
def test_a_bug_in_a_line_that_every_game_runs_has_no_line():
    assert check_scorer(lambda rolls: sum(rolls)).failure().line is None


def skips_misses(rolls):
    total = at = 0
    for _ in range(10):
        size = 1 if rolls[at] == 10 else 2
        pins = sum(rolls[at : at + size])
        at += size
        total += pins + (
            sum([ball for ball in rolls[at:] if ball][: 3 - size]) if pins == 10 else 0
        )
    return total


def test_a_skill_is_not_full_if_a_game_of_its_kind_is_wrong(no_sentence):
    skills = dict(check_scorer(skips_misses).failure().skills)
    assert skills["strikes"] < 100 == skills["open frames"]


def short_bonus(rolls):
    total = 0
    for _ in range(10):
        if rolls[0] == 10:
            total += 10
            total += rolls[1]
            rolls = rolls[1:]
        else:
            total, rolls = total + sum(rolls[: 2 + (sum(rolls[:2]) == 10)]), rolls[2:]
    return total


def test_lines_that_tie_are_shown_together(short_exam):
    block = check_scorer(short_bonus).failure().about_the_line.splitlines()
    assert "these 3 lines" in block[0]
    assert [line.split(maxsplit=1)[1] for line in block[1:]] == [
        "total += 10",
        "total += rolls[1]",
        "rolls = rolls[1:]",
    ]


def test_a_fault_that_needs_a_second_call_says_so_first(short_exam):
    class Game:
        total = 0

        def __init__(self):
            self.rolls = []

        def roll(self, pins):
            self.rolls.append(pins)

        def score(self):
            self.total += judge(self.rolls)
            return self.total

    assert str(check_scorer(Game).failure()).startswith(
        "Wrong when the score is asked for a second"
    )
