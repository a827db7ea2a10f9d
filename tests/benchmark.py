"""Speed and memory, as ratios from one run: `python -m tests.benchmark [OTHER_CHECKOUT]`."""

import compileall
import gc
import inspect
import itertools
import os
import platform
import random
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections import Counter
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

from returns.result import Success
from toolz import partition_all

from bowling import TEN_PIN, Rules, notate, score, take_game
from bowling.cli import main
from bowling.core.frames import split
from bowling.core.validation import validate
from bowling.explore import Bowler, games_per_score
from bowling.marking.exam import exam_for
from bowling.testing import MISTAKES, check_scorer, games
from tests.helpers import ROOT, mistakes_shown, sample
from tests.marking.other_shapes import (
    AS_A_CLASS,
    AS_A_FUNCTION,
    FROM_MARKS,
    WITH_OTHER_NAMES,
    submission,
)
from tests.oracle import judge


def bare_loop(rolls):
    """The usual kata answer, with no checks."""
    total = i = 0
    for _ in range(10):
        if rolls[i] == 10:
            total += 10 + rolls[i + 1] + rolls[i + 2]
            i += 1
        elif rolls[i] + rolls[i + 1] == 10:
            total += 10 + rolls[i + 2]
            i += 2
        else:
            total += rolls[i] + rolls[i + 1]
            i += 2
    return total


class MutableGame:
    """The conventional design: a list of frames, and a check on each roll."""

    def __init__(self):
        self.frames = [[]]

    def is_over(self):
        last = self.frames[-1]
        return len(self.frames) == 10 and len(last) == (3 if sum(last[:2]) >= 10 else 2)

    def roll(self, pins):
        frame = self.frames[-1]
        if self.is_over() or type(pins) is not int or not 0 <= pins <= 10 - sum(frame) % 10:
            raise ValueError(pins)
        frame.append(pins)
        if len(self.frames) < 10 and (len(frame) == 2 or pins == 10):
            self.frames.append([])

    def score(self):
        if not self.is_over():
            raise ValueError("not over")
        return bare_loop([pins for frame in self.frames for pins in frame])


def mutable_class(rolls):
    game = MutableGame()
    for pins in rolls:
        game.roll(pins)
    return game.score()


def mixed_games(count):
    """Seeded games. Half the bowlers clear the rack with one ball in ten, and half with six."""
    dice = random.Random(0)
    for number in range(count):
        rolls = ()
        while judge(rolls) == "unfinished":
            legal = [pins for pins in range(11) if judge((*rolls, pins)) != "illegal"]
            clears = dice.random() < (0.1, 0.6)[number % 2]
            rolls += (legal[-1] if clears else dice.choice(legal[:-1]),)
        yield rolls


def seconds(*jobs, rounds):
    """The best CPU time of each job. They take turns, so that a busy moment hits all alike."""

    def timed(job):
        start = time.process_time()
        job()
        return time.process_time() - start

    return map(min, zip(*([timed(job) for job in jobs] for _ in range(rounds)), strict=True))


def scoring(scorer, games):
    def job():
        for rolls in games:
            scorer(rolls)

    return job


def core(games):
    assert all(score(g) == Success(bare_loop(g)) for g in games)
    assert all(bare_loop(g) == mutable_class(g) for g in games)
    # On a busy machine, only a short job ever runs undisturbed. Windows' CPU clock needs long ones.
    size = 200 if os.name == "posix" else 20_000
    batches = list(partition_all(size, games * max(1, size // len(games))))
    scorers = (bare_loop, score, split, validate, mutable_class)
    jobs = [scoring(one, batch) for batch in batches for one in scorers]
    best = list(seconds(*jobs, rounds=100))
    bare, ours, splitting, checking, mutable = (sum(best[n :: len(scorers)]) for n in range(5))
    print(f"score / bare loop: {ours / bare:.1f}")
    print(f"split alone / bare loop: {splitting / bare:.1f}")
    print(f"validate alone / bare loop: {checking / bare:.1f}")
    print(f"score / mutable class that validates: {ours / mutable:.2f}")


def house_rules():
    """Each rule set is new, so nothing has been remembered for it."""

    def job(count):
        return scoring(lambda n: score([5] * 21, rules=Rules(earns=lambda frame: n)), range(count))

    few, many = seconds(job(100), job(800), rounds=3)
    print(f"800 new house rules / 100: {many / few:.1f} ({many:.2f} s)")


def scoring_a_file(path, games, count):
    """A job that runs `bowling score --file` on a named game a line, for eight players."""
    lines = [f"Bowler {n % 8}: {notate(rolls).unwrap()}\n" for n, rolls in enumerate(games)]
    path.write_text("".join(itertools.islice(itertools.cycle(lines), count)))

    def job():
        with open(os.devnull, "w") as sink, redirect_stdout(sink), redirect_stderr(sink):
            assert main(["score", "--file", str(path)]) == 0

    return job


def peak_memory(job):
    gc.collect()  # This empties Python's free lists, so that both runs start alike.
    tracemalloc.start()
    job()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def files(games):
    with tempfile.TemporaryDirectory() as folder:
        small, large = (scoring_a_file(Path(folder, str(n)), games, n) for n in (30_000, 300_000))
        alone = scoring(score, games * (300_000 // len(games)))
        ten_small = scoring(lambda _: small(), range(10))  # Jobs of one length meet the same noise.
        score_time, small_time, large_time = seconds(alone, ten_small, large, rounds=3)
        print(f"a game in a file / score: {large_time / score_time:.1f}")
        print(f"time, 300,000 games / 30,000: {10 * large_time / small_time:.1f}")
        print(f"peak memory, 300,000 games / 30,000: {peak_memory(large) / peak_memory(small):.2f}")


def covering():
    """What the check costs beside the scoring that it cannot avoid."""
    (check,) = seconds(lambda: check_scorer(bare_loop, rules=Rules()).unwrap(), rounds=1)
    (alone,) = seconds(scoring(score, exam_for(TEN_PIN).covering), rounds=3)
    (count,) = seconds(games_per_score, rounds=3)
    print(f"first check_scorer / score on the covering set: {check / alone:.1f} ({check:.2f} s)")
    print(f"games_per_score / score on the covering set: {count / alone:.2f} ({count:.2f} s)")


SUITE = """
from hypothesis import given
from bowling.testing import games
from kata import score

def test_spares():
    assert score([5] * 21) == 150

@given(games())
def test_no_pin_is_lost(rolls):
    assert sum(rolls) <= score(rolls)

@given(games())
def test_no_game_beats_a_perfect_one(rolls):
    assert score(rolls) <= score([10] * 12)

@given(games())
def test_the_same_game_has_the_same_score(rolls):
    assert score(rolls) == score(list(rolls))
"""
FIRST_CHECK = "import kata, bowling.testing as kit; print(kit.check_scorer(kata.score))"
WAITS = {  # What Python is given, and some words that it must print.
    "a class of 100": (["-m", "bowling", "check", "class"], "50 of 100 pass"),
    "one wrong file": (["-m", "bowling", "check", "class/student_25.py"], "no spare bonus"),
    "a first check_scorer": (["-c", FIRST_CHECK], "Right on"),
    "bowling grade": (["-m", "bowling", "grade", "test_kata.py"], "The tests catch"),
    "with --by-test": (["-m", "bowling", "grade", "--by-test", "test_kata.py"], "only test"),
    "10,000 games in a file": (["-m", "bowling", "score", "--file", "games"], "Bowler 7"),
}


def write_the_work(folder, games):
    """The class is half right and half wrong, in four shapes."""
    slips = ["", "", "", "", "", "no spare bonus", "nine frames", "a strike moves on two rolls"]
    slips += ["goes on until the rolls run out", "0 then 10 taken for a strike"]
    shapes = [*[AS_A_CLASS] * 2, AS_A_FUNCTION, FROM_MARKS, WITH_OTHER_NAMES]
    (folder / "class").mkdir()
    for n, (slip, shape) in enumerate(2 * list(itertools.product(slips, shapes))):
        (folder / "class" / f"student_{n}.py").write_text(submission(shape, slip))
    (folder / "kata.py").write_text(inspect.getsource(bare_loop).replace("bare_loop", "score"))
    (folder / "test_kata.py").write_text(SUITE)
    scoring_a_file(folder / "games", games, 10_000)


def wait_for(words, said, package, folder):
    """Seconds by the clock, in a new Python that imports this copy of the package."""
    env = {**os.environ, "PYTHONPATH": str(Path(package).resolve())}
    start = time.perf_counter()
    done = subprocess.run([sys.executable, *words], cwd=folder, env=env, capture_output=True)
    assert said.encode() in done.stdout + done.stderr
    return time.perf_counter() - start


def waits(games, others):
    """What people wait for. The copies take turns, and the best of two times counts."""
    packages = [ROOT, *others]
    for package in packages:
        compileall.compile_dir(Path(package, "bowling"), quiet=1)  # As pip does.
    with tempfile.TemporaryDirectory() as folder:
        write_the_work(Path(folder), games)
        for name, job in WAITS.items():
            turns = [[wait_for(*job, package, folder) for package in packages] for _ in range(2)]
            ours, *theirs = map(min, zip(*turns, strict=True))
            ratios = "".join(f", {ours / one:.2f} of the other copy's" for one in theirs)
            print(f"{name}: {ours:.1f} s{ratios}")


def spread():
    """The scores that `games()` reaches, beside those of uniform random balls."""
    drawn, balls = sample(games(), count=2000), Bowler.uniform().balls(seed=0)
    uniform = [take_game(balls).unwrap() for _ in drawn]
    for name, played in (("games()", drawn), ("uniform balls", uniform)):
        scores = list(map(judge, played))
        bands = Counter(min(total // 50, 5) for total in scores)
        shares = " ".join(f"{bands[n] / len(scores):.1%}" for n in range(6))
        print(f"{name}: {min(scores)} to {max(scores)}; share in each band of 50: {shares}")
    print(f"distinct among those from games(): {len(set(drawn)) / len(drawn):.1%}")
    distinct = sorted(len(set(sample(games(), seed=seed))) for seed in range(30))
    print(f"distinct in 100, over 30 seeds: {distinct[0]} to {distinct[-1]}")
    runs = Counter(name for seed in range(30) for name in mistakes_shown(seed))
    worst = min((mistake.name for mistake in MISTAKES), key=runs.__getitem__)
    print(f"the mistake that the fewest of 30 runs show: {worst}, in {runs[worst]}")


if __name__ == "__main__":
    print(f"Python {platform.python_version()} on {platform.machine()}")
    played = list(mixed_games(2000))
    core(played)
    house_rules()
    files(played)
    covering()
    waits(played, sys.argv[1:])
    spread()
