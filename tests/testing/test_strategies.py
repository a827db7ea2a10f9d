from collections import Counter
from itertools import islice

import pytest
from hypothesis import Phase, event, find, given, settings, target
from hypothesis import strategies as st
from hypothesis.errors import InvalidArgument
from returns.result import Success

from bowling import (
    CURRENT_FRAME,
    DUCKPIN,
    NO_TAP,
    TEN_PIN,
    GameComplete,
    NotAPinCount,
    NotEnoughPinsLeft,
    Open,
    Rules,
    Spare,
    Strike,
    Unfinished,
    notate,
    score,
    score_line,
    split_frames,
)
from bowling.explore import games_per_score
from bowling.marking.exam import exam_for
from bowling.testing import (
    MISTAKES,
    all_games,
    frames,
    games,
    illegal_games,
    labels,
    lines,
    partial_games,
)
from bowling.testing.fixed_games import STYLES, aims_of, bowl, choices
from tests.helpers import GUTTERS, NINE_GUTTER_FRAMES, PERFECT, TOYS, mistakes_shown, python, sample
from tests.oracle import every_game, every_start, judge


@pytest.mark.parametrize(
    ("strategy", "smallest"),
    [
        (games, GUTTERS),
        (partial_games, ()),
        (illegal_games, (11, *GUTTERS[1:])),
        (frames, Open(0, 0)),
        (lines, " ".join(["--"] * 10)),
    ],
)
def test_each_shrinks_to_what_it_says(strategy, smallest):
    assert find(strategy(), lambda _: True) == smallest


@given(st.just(TEN_PIN) | st.from_type(Rules), st.data())
def test_each_gives_what_it_says(rules, data):
    assert isinstance(judge(data.draw(games(rules=rules)), rules), int)
    assert judge(data.draw(partial_games(rules=rules)), rules) == "unfinished"
    assert judge(data.draw(illegal_games(rules=rules)), rules) == "illegal"
    assert isinstance(score_line(data.draw(lines(rules=rules)), rules=rules), Success)
    frame = data.draw(frames(rules=rules))
    assert frame.rules == rules
    assert judge(frame.balls + frame.bonus, rules) != "illegal"


def test_every_kind_of_illegal_game_and_of_frame_is_reached():
    errors = {type(score(rolls).failure()) for rolls in sample(illegal_games(), count=300)}
    assert errors == {NotAPinCount, NotEnoughPinsLeft, GameComplete}
    assert set(map(type, sample(frames()))) == {Strike, Spare, Open, Unfinished}


def test_every_game_of_a_toy_is_reached():
    rules = Rules(pins=2, frames=1)
    assert set(sample(games(rules=rules), count=1000)) == set(every_game(rules))
    unfinished = set(every_start(rules)) - set(every_game(rules))
    assert set(sample(partial_games(rules=rules), count=1000)) == unfinished


@pytest.mark.parametrize("seed", range(5))
def test_a_hundred_games_are_distinct_and_lean_toward_the_hard_ones(seed):
    drawn = sample(games(), seed=seed)
    seen = sum(map(labels, drawn), Counter())
    assert len(set(drawn)) >= 90
    assert seen["strike"] > 250  # Even balls would give about 90 in these 1,000 frames.
    assert seen["spare"] > 100
    assert seen["ends in open"] < 65


def test_a_perfect_game_is_reached():
    assert PERFECT in sample(games(), count=500)


def test_a_failure_shrinks_to_gutters_around_its_cause():
    smallest = find(games(), lambda rolls: labels(rolls)["double"] > 0)
    assert [pins for pins in smallest if pins] == [10, 10]


@given(games())
def test_labels_serve_event_and_target(rolls):
    found = labels(rolls)
    for label in found:
        event(label)
    target(found["turkey"])
    marks = notate(rolls).unwrap().split()
    assert found["strike"] == sum(frame[0] == "X" for frame in marks)
    assert found["gutter spare"] == sum(frame.startswith("-/") for frame in marks)
    assert found["turkey"] <= found["double"] <= found["strike"]


def test_every_kind_of_last_frame_has_its_label():
    endings = {
        (3, 4): "open",
        (3, 7, 1): "spare, open",
        (3, 7, 10): "spare, strike",
        (10, 3, 4): "strike, open",
        (10, 3, 7): "strike, spare",
        (10, 10, 4): "strike, strike, open",
        (10, 10, 10): "strike, strike, strike",
    }
    for tenth, ending in endings.items():
        found = [label for label in labels(NINE_GUTTER_FRAMES + tenth) if label.startswith("ends")]
        assert found == [f"ends in {ending}"]
    assert labels([9, 9], rules=NO_TAP) == {"strike": 2, "double": 1}


@pytest.mark.parametrize("rules", [TEN_PIN, DUCKPIN, NO_TAP, CURRENT_FRAME], ids=repr)
@pytest.mark.parametrize("total", [0, 1, 200, 300, range(120, 131)], ids=str)
def test_games_with_a_total(rules, total):
    scores = {judge(rolls, rules) for rolls in sample(games(rules=rules, total=total), count=20)}
    assert scores
    assert scores <= (set(total) if isinstance(total, range) else {total})


@given(games(total=200, starting_with=(7, 3, 4)))
def test_a_total_and_a_start_at_once(rolls):
    assert (rolls[:3], judge(rolls)) == ((7, 3, 4), 200)


@given(games(kinds=Spare), games(kinds=[Strike, Open], total=range(100, 200)))
def test_games_of_some_kinds_of_frame(spares, no_spares):
    assert [frame[1] for frame in notate(spares).unwrap().split()] == ["/"] * 10
    assert "/" not in [frame[1:2] for frame in notate(no_spares).unwrap().split()]
    assert 100 <= judge(no_spares) < 200


@pytest.mark.parametrize("kinds", [[Open], [Spare], [Strike, Open]], ids=["O", "S", "XO"])
@pytest.mark.parametrize("start", [(), (1,), (2,)], ids=str)
def test_in_a_toy_a_request_gives_just_the_games_that_fit_or_is_refused(kinds, start):
    rules = Rules(pins=2, frames=2, strike_bonus=3)
    for total in range(0, 16, 3):
        wanted = {
            rolls
            for rolls in every_game(rules)
            if judge(rolls, rules) == total and rolls[: len(start)] == start
            if set(map(type, split_frames(rolls, rules=rules).unwrap())) <= set(kinds)
        }
        try:
            strategy = games(rules=rules, total=total, starting_with=start, kinds=kinds)
        except InvalidArgument:
            assert not wanted
        else:
            assert set(sample(strategy, count=600)) == wanted


@pytest.mark.parametrize(
    ("constraints", "smallest"),
    [
        ({"total": 20}, (*NINE_GUTTER_FRAMES, 0, 10, 10)),
        ({"starting_with": (7, 3, 4)}, (7, 3, 4, *GUTTERS[3:])),
        ({"kinds": Spare}, (0, 10) * 10 + (0,)),
    ],
)
def test_games_with_constraints_still_shrink(constraints, smallest):
    calls = iter(range(10**6))  # The first example is the simplest anyway, so it is passed over.
    shrinking = settings(phases=[Phase.generate, Phase.shrink])
    found = find(games(**constraints), lambda _: next(calls) > 20, settings=shrinking)
    assert sum(found) <= sum(smallest) + 1
    assert find(games(**constraints), lambda _: True) == smallest


@pytest.mark.parametrize(
    ("constraints", "message"),
    [
        (
            {"total": 301},
            "total=301: no game has such a total. The lowest is 0, and the highest 300",
        ),
        ({"total": range(5, 5)}, "total=range(5, 5)"),
        ({"total": 299, "rules": CURRENT_FRAME}, "total=299"),
        ({"total": 300, "starting_with": [9]}, "total=300: no game with starting_with=(9,) has"),
        ({"total": 91, "kinds": Open}, "total=91: no game with kinds=[Open] has"),
        ({"total": (100, 200)}, "total=(100, 200): (100, 200) is not a whole number or a range"),
        ({"total": True}, "total=True"),
        ({"starting_with": (7, 4)}, "starting_with=(7, 4): Frame 1, ball 2: 4 pins cannot fall"),
        ({"starting_with": (10,), "kinds": Spare}, "starting_with=(10,): it does not fit kinds"),
        ({"kinds": []}, "kinds=[]"),
        ({"kinds": "spare"}, "kinds='spare'"),
        ({"kinds": Unfinished}, "give Strike, Spare or Open"),
        ({"kinds": Spare, "rules": Rules(balls=1)}, "these rules have no game of only such frames"),
        ({"rules": Rules(pins=0)}, "rules=Rules(pins=0)"),
    ],
)
def test_an_impossible_request_names_its_argument(constraints, message):
    with pytest.raises(InvalidArgument) as raised:
        games(**constraints)
    assert message in str(raised.value)


@pytest.mark.parametrize("rules", TOYS, ids=repr)
def test_all_games_agrees_with_the_oracle_and_with_the_counts(rules):
    every = list(all_games(rules))
    assert every == sorted(every_game(rules))
    counts = Counter(judge(rolls, rules) for rolls in every)
    assert counts == Counter(dict(enumerate(games_per_score(rules=rules))))


def test_all_games_is_lazy():
    assert list(islice(all_games(TEN_PIN), 2)) == [GUTTERS, (*GUTTERS[1:], 1)]


def test_any_game_has_aims_that_give_it():
    for style in STYLES:
        assert all(set(aims) == set(range(11)) for aims in choices(style, TEN_PIN))
    for rolls in exam_for(TEN_PIN).covering[::7]:
        assert bowl(aims_of(rolls, TEN_PIN), TEN_PIN) == rolls


def test_without_hypothesis_the_error_gives_the_command():
    done = python("import sys; sys.modules['hypothesis'] = None; import bowling.testing")
    assert 'pip install ".[testing]"' in done.stderr


def test_a_default_run_shows_nearly_every_mistake():
    runs = Counter(name for seed in range(4) for name in mistakes_shown(seed))
    assert [mistake.name for mistake in MISTAKES if runs[mistake.name] < 3] == []
