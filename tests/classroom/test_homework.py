"""Homework, solved from its statement alone."""

import re
import runpy
import subprocess
import sys
from functools import partial
from itertools import pairwise

import pytest

from bowling import Rules, notate, score
from bowling.classroom.homework import HOUSE_RULES, files_for, rules_from
from bowling.marking.mutants import mistakes_under
from bowling.testing import check_scorer, covering_games, fixed_games
from bowling.testing.answers import answer
from tests.benchmark import bare_loop
from tests.helpers import TOYS, python
from tests.oracle import every_game, judge

SEEDS = {rules_from(seed).earns: seed for seed in range(20)}.values()

SOLUTION = """
def score(rolls):
    balls, ball, standing = [], 0, PINS
    for pins in rolls:
        balls.append(PINS if ball == 0 and pins == NO_TAP else pins)
        ball, standing = ball + 1, standing - balls[-1]
        if standing == 0 or ball == BALLS:
            ball, standing = 0, PINS
    return total(balls, FRAMES)

def total(balls, frames):
    if frames == 0:
        return 0
    if balls[0] == PINS:
        bonus = balls[1 : 1 + STRIKE]
        bonus = 2 * max(bonus) if "best one" in HOUSE else sum(bonus)
        return PINS + bonus + total(balls[1:], frames - 1)
    if balls[0] + balls[1] == PINS:
        bonus = sum(balls[2 : 2 + SPARE]) * (2 if "count double for that spare" in HOUSE else 1)
        return PINS + bonus + balls[0] * ("a second time" in HOUSE) + total(balls[2:], frames - 1)
    is_spoilt = "earns nothing" in HOUSE and balls[0] == 0
    return (0 if is_spoilt else sum(balls[:BALLS])) + total(balls[BALLS:], frames - 1)
"""


def solution_to(statement):
    """It takes its numbers from the words of the statement, and knows nothing of `Rules`."""
    words = " ".join(statement.split())
    patterns = {
        "FRAMES": r"has (\d+) frames",
        "PINS": r"rack of (\d+) pins",
        "BALLS": r"or after (\d+) balls",
        "STRIKE": r"\*\*strike\*\*\. Its bonus is the pins of the next (\d*)",
        "SPARE": r"is a miss\. Its bonus is the pins of the next (\d*)",
        "NO_TAP": r"A first ball of (\d+) pins is a strike",
    }
    found = {name: re.search(pattern, words) for name, pattern in patterns.items()}
    numbers = [f"{name} = {one and int(one[1] or 1)}" for name, one in found.items()]
    return "\n".join([*numbers, f"HOUSE = {re.search('House rule.*?##', words)[0]!r}", SOLUTION])


def test_the_seeds_tried_have_every_house_rule():
    assert {rules_from(seed).earns for seed in SEEDS} == set(HOUSE_RULES)
    assert len({rules_from(seed) for seed in range(100)}) > 70


@pytest.mark.usefixtures("short_exam")
@pytest.mark.parametrize("seed", SEEDS)
def test_the_statement_is_enough_and_ten_pin_is_not(seed, tmp_path):
    files = files_for(seed)
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    rules = runpy.run_path(str(tmp_path / "rules.py"))["RULES"]

    def public_tests():
        command = [sys.executable, "-B", "-S", "-E", "-m", "unittest"]  # With nothing of ours.
        return subprocess.run(command, cwd=tmp_path, capture_output=True).returncode

    assert public_tests() == 1
    (tmp_path / "kata.py").write_text(solution_to(files["README.md"]))
    assert public_tests() == 0
    assert check_scorer(runpy.run_path(str(tmp_path / "kata.py"))["score"], rules=rules).unwrap()
    copied = check_scorer(bare_loop, rules=rules).failure()
    assert (copied.mark < 20, copied.mistake) == (True, None)


def neighbours(games, rules):
    frames = (
        notate(rolls, rules=rules).unwrap().split(" | " if rules.pins > 10 else " ")
        for rolls in games
    )
    return {(n, pair) for marks in frames for n, pair in enumerate(pairwise(marks))}


@pytest.mark.parametrize("most_alone", [0, fixed_games.MOST_PAIRS_ALONE])
@pytest.mark.parametrize("rules", [Rules(pins=2, frames=5), TOYS[1], TOYS[3], TOYS[4]], ids=repr)
def test_under_other_rules_every_pair_of_frames_is_covered(rules, most_alone, monkeypatch):
    monkeypatch.setattr(fixed_games, "MOST_PAIRS_ALONE", most_alone)
    covering, is_whole = fixed_games.games_of_every_pair(rules)
    assert is_whole
    assert all(judge(rolls, rules) == total for rolls, total in covering.items())
    assert neighbours(covering, rules) == neighbours(every_game(rules), rules)


@pytest.mark.parametrize("rules", TOYS[1:], ids=repr)
def test_every_toy_can_be_checked(rules):
    assert all(
        judge(rolls, rules) in ("illegal", "unfinished") for rolls in fixed_games.bad_games(rules)
    )
    right = check_scorer(lambda rolls: int(judge(rolls, rules)), rules=rules, validation=True)
    assert right.unwrap().mark == 100
    assert check_scorer(lambda rolls: 0, rules=rules).failure().mark < 20


def test_a_bug_under_other_rules_gets_a_sentence_and_a_mark():
    rules = Rules(pins=5, frames=4, balls=3)
    found = check_scorer(lambda rolls: judge(rolls, rules) + (rolls[0] == 5), rules=rules).failure()
    assert found.when == "Wrong only when frame 1 is a strike."
    assert 50 < found.mark < 100
    assert "|   4   |\n" in str(found)


def test_too_many_pairs_are_sampled_and_the_verdict_says_so(monkeypatch):
    monkeypatch.setattr(fixed_games, "MOST_PAIRS", 50)
    rules = Rules(pins=4, frames=3, spare_bonus=0)
    assert "only a sample" in str(check_scorer(lambda r: judge(r, rules), rules=rules).unwrap())


@pytest.mark.parametrize("rules", TOYS, ids=repr)
def test_the_covering_games_reach_every_total(rules):
    totals = {judge(rolls, rules) for rolls in covering_games(rules)}
    assert totals == {judge(rolls, rules) for rolls in every_game(rules)}


@pytest.mark.parametrize("rules", [*map(rules_from, SEEDS), Rules(frames=1), *TOYS[3:5]], ids=repr)
def test_each_wrong_scorer_that_follows_from_the_rules_is_wrong_on_its_game(rules):
    mistakes = mistakes_under(rules, validation=True)
    for mistake in mistakes:
        assert answer(mistake.scorer, mistake.smallest) != answer(
            partial(score, rules=rules), mistake.smallest
        )
    names = [mistake.name for mistake in mistakes]
    assert ("the house rule is left out" in names) == bool(rules.earns)


def test_a_homework_that_asks_for_a_style_says_so_and_keeps_its_rules():
    plain, styled = files_for(2), files_for(2, ("recursive", "result"))
    assert "**Recursive.**" in styled["README.md"] and "style" not in plain["README.md"]
    assert ".unwrap()" in styled["test_kata.py"]
    assert styled["rules.py"] == plain["rules.py"]


def test_the_homework_shows_how_to_check_the_style(tmp_path):
    files = files_for(2, ["recursive", "pure"])
    (tmp_path / "kata.py").write_text("def score(rolls):\n    return sum(rolls)")
    (code,) = re.findall(r"```python\n(.*?)```", files["README.md"], re.DOTALL)
    said = python(f"import sys; sys.path.insert(0, {str(tmp_path)!r})\n{code}").stdout
    assert said.startswith("recursive - Now do it by recursion") and said.endswith("pure - yes\n")
