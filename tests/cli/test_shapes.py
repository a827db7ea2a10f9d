"""Submissions as people write them. Each is found by trying, in this process, and judged."""

import json
import os
import sys
import time

import pytest

from bowling import TEN_PIN
from bowling.cli.marking import checking
from bowling.cli.marking.jobs import Job, Trouble
from tests.conftest import thinned
from tests.testing.other_shapes import AS_A_CLASS, FROM_MARKS, WITH_OTHER_NAMES, submission

BUGGY = "nine frames"
SHAPES = {  # The words that `called_as` must have, and the file.
    "game.wurf(item); game.punkte()": WITH_OTHER_NAMES,
    "game.score, with": AS_A_CLASS.replace("    def score", "    @property\n    def score"),
    'Game("Ann")': AS_A_CLASS.replace(
        "(self):\n        self.rolls = []", "(self, name):\n        self.rolls = []"
    ),
    "'X -/ X X X X X X X XXX'": FROM_MARKS,
    "'X-/XXXXXXXXXX'": FROM_MARKS.replace('.replace(" ", "")', ""),
    "'X 0/ X X X X X X X XXX'": FROM_MARKS.replace('"-123', '"0123'),
    "'x-/xxxxxxxxxx'": FROM_MARKS.replace('.replace(" ", "")', "").replace("9X", "9x"),
    "X|X||XX'": FROM_MARKS.replace(
        'line.replace(" ", "")', 'line.replace("|", "", 9).replace("||", "")'
    ).replace("    rolls = []", "    rolls, _ = [], line.index('||')"),
    "total(*...)": "def total(first, *rest):\n    return _total([first + 0, *rest])",
    "'10,0,10,10": "def total(text):\n    return _total([int(n) for n in text.split(',')])",
    "[-1]": "def totals(rolls):\n    return [0, _total(rolls)]",
    "int(total(": "def total(rolls):\n    return str(_total(rolls))",
    "findall": "def show(rolls):\n    print('After 10 frames:', _total(rolls))",
    "[10, 0], [10, 10, 10]]": """
def total(frames):
    assert len(frames) == 10 and all(len(frame) == 2 for frame in frames[:9])
    early = [pins for a, b in frames[:9] for pins in ([a] if a == 10 else [a, b])]
    return _total(early + frames[9])
""",
    "Card(...); game.work_out(); game.result": """
class Card:
    def __init__(self, rolls):
        self.rolls, self.result = rolls, sum(rolls)
    def work_out(self):
        self.result = _total(self.rolls)
""",
    "Judge(); game.judge(...)": """
class Judge:
    def judge(self, rolls):
        return _total(rolls)
""",
    "zip((game.first_bonus, game.second_bonus)": """
class Frame:
    def __init__(self, a, b):
        self.balls = [a] if a == 10 else [a, b]
class Game:
    def __init__(self):
        self.frames, self.one, self.two = [], 0, 0
    def add(self, frame):
        self.frames.append(frame.balls)
    def first_bonus(self, pins):
        self.one = pins
    def second_bonus(self, pins):
        self.two = pins
    def total(self):
        return _total(sum(self.frames[:10], []) + [self.one, self.two])
""",
    "kata.py as a script": """
print('Total:', _total([int(n) for n in input('Rolls 1 to 21: ').split()]))
""",
    "'10\\n0\\n10\\n10": """
rolls = []
for frame in range(1, 11):
    own = [int(input())]
    while len(own) < (3 if frame == 10 and sum(own) >= 10 else 1 if own == [10] else 2):
        own.append(int(input()))
    rolls += own
print(_total(rolls))
""",
}


@pytest.fixture
def mark(tmp_path, monkeypatch, no_sentence):
    """What the child process does, with all that it changes put back afterwards."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(checking, "load_exam", lambda job: thinned(TEN_PIN))
    monkeypatch.setattr(checking.gc, "freeze", lambda: None)
    folders = (tmp_path / f"student_{n}" for n in range(9))

    def marked(text, word="kata.py", **options):
        folder, modules, path = next(folders), dict(sys.modules), list(sys.path)
        for name, source in (text if isinstance(text, dict) else {"kata.py": text}).items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(source)
        job = Job("check", os.path.join(folder, word), **{"timeout": 200, **options})
        try:
            return checking.record_of(job, time.monotonic() + 200, tmp_path, lambda record: None)
        except Trouble as trouble:
            return {"status": "error", "message": str(trouble)}
        finally:
            for name in set(sys.modules) - set(modules):
                del sys.modules[name]
            sys.modules.update(modules)
            sys.path[:] = path

    return marked


@pytest.mark.parametrize("called_as", SHAPES)
def test_each_shape_passes_if_it_is_right_and_has_its_bug_named_if_not(mark, called_as):
    right, wrong = (mark(submission(SHAPES[called_as], slip)) for slip in ("", BUGGY))
    assert (right["status"], right["mark"]) == ("pass", 100), right
    assert called_as in right["called_as"]
    assert (wrong["status"], wrong["mistake"]) == ("fail", BUGGY), wrong
    assert "def test_this_game" in wrong["report"]


HELPER = "def add_up(rolls):\n    return _total(rolls)\n"
ONLY_FOR_A_PERFECT_GAME = """
def score(rolls):
    if rolls == [10] * 12:
        import bowling
        return bowling.score(rolls).unwrap()
    return add_up(rolls)
"""
BEHIND_A_CACHE = """
import bowling, functools
_ask = functools.cache(bowling.score)
def score(rolls): return _ask(tuple(rolls)).unwrap()
"""


@pytest.mark.parametrize(
    ("shape", "status", "words"),
    [
        (HELPER + "def total(rolls): return min(200, add_up(rolls))", "fail", "total(...)"),
        (HELPER + "def total(rolls): return add_up(rolls) + 1", "error", "gives other numbers"),
        (HELPER + "def main(): print(add_up([0] * 20))", "pass", "add_up(...)"),
        (HELPER + "def old(rolls): return sum(rolls)", "pass", "old also gives scores"),
        (HELPER + "def score(rolls): return 0", "fail", "score(...)"),
        ("def pins(f): return sum(f)\ndef total(a, b, c): return pins(a)", "error", "adds up pins"),
        ("def score(card): return card['frames']", "error", "score raised TypeError"),
        ("def score(rolls): return totl", "fail", "NameError"),
        ("def score(rolls): pass", "fail", "returned None"),
        (FROM_MARKS.replace("9X", "9S"), "error", "no game with a strike"),
        (
            FROM_MARKS.replace(
                "10 - rolls[-1]", '10 - int(line.replace(" ", "")[len(rolls) - 1])'
            ).replace('"-123456789X".index(mark)', '"-123456789X".index(mark.replace("0", "-"))'),
            "fail",
            "'-'",
        ),
        (
            "def menu(x):\n    while True:\n        try: input()\n        except: pass\n" + HELPER,
            "pass",
            "add_up",
        ),
        ("while True:\n    try: int(input())\n    except: pass", "error", "asks for input()"),
        (HELPER + "add_up(input().split())", "pass", "add_up(...)"),
        ("import sys\nsys.stdout.reconfigure(encoding='utf-8')\n" + HELPER, "pass", "add_up"),
        ("import bowling\ndef total(r): return bowling.score(r).unwrap()", "error", "do the work"),
        ("from bowling import score", "error", "do the work"),
        (HELPER + ONLY_FOR_A_PERFECT_GAME, "error", "do the work"),
        ("import bowling\n" + HELPER + ONLY_FOR_A_PERFECT_GAME, "error", "do the work"),
        (BEHIND_A_CACHE, "error", "do the work"),
        ("from bowling import score as ours\n" + HELPER + "ours([])", "pass", "add_up"),
    ],
)
def test_what_is_taken_for_the_scorer(mark, shape, status, words):
    record = mark(submission(shape), timeout=8)
    assert record["status"] == status, record
    assert words in " ".join(map(str, record.values()))


RIGHT = submission("def score(rolls):\n    return _total(rolls)\n")
ZERO = "def score(rolls): return 0"


def notebook(*cells):
    return json.dumps({"cells": [{"cell_type": "code", "source": [cell]} for cell in cells]})


@pytest.mark.parametrize(
    ("files", "word", "status"),
    [
        ({"src/game.py": RIGHT, "main.py": "import nothing", "test_it.py": ZERO}, "", "pass"),
        (
            {"a/__init__.py": "", "a/b.py": "from .c import score", "a/c.py": RIGHT},
            "a/b.py",
            "pass",
        ),
        ({"b.py": "from .c import score", "c.py": RIGHT}, "b.py", "pass"),
        ({"bowling/__init__.py": ZERO, "kata.py": "from bowling import score"}, "kata.py", "fail"),
        ({"bowling/core.py": ZERO, "kata.py": "from bowling.core import score"}, "kata.py", "fail"),
        ({"bowling/core.py": RIGHT, "kata.py": "from bowling.core import score"}, "", "pass"),
        ({"kata.py": RIGHT + "def total(rolls): return 0"}, "kata.py:total", "fail"),
        (
            {"n.ipynb": notebook("%pip install x", ZERO, "x = 1 / 0", RIGHT, "input()")},
            "n.ipynb",
            "pass",
        ),
        ({"n.ipynb": notebook(RIGHT, "def score(:")}, "n.ipynb", "error"),
        ({"n.ipynb": "not JSON"}, "n.ipynb", "error"),
        ({"notes.txt": ""}, "", "error"),
    ],
)
def test_folders_packages_and_notebooks(mark, files, word, status):
    assert mark(files, word)["status"] == status


def test_the_line_that_raised(mark):
    code = "def score(rolls):\n    return rolls[99]\n"
    assert "It stopped in kata.py, line 2: return rolls[99]" in mark(code)["report"]
    report = mark({"n.ipynb": notebook("import os", code)}, "n.ipynb")["report"]
    assert "It stopped in n.ipynb, code cell 2, line 2: return rolls[99]" in report


def test_an_adapter_is_for_those_that_it_fits(mark, tmp_path):
    adapter = tmp_path / "adapter.py"
    adapter.write_text("def score(submission, rolls): return submission.play({'balls': rolls}, 0)")
    odd = "def play(card, lane): return _total(card['balls'])"
    assert mark(submission(odd))["status"] == "error"
    assert mark(submission(odd), adapter=str(adapter))["status"] == "pass"
    assert (
        "import kata as submission" in mark(submission(odd, BUGGY), adapter=str(adapter))["report"]
    )
    assert mark(RIGHT, adapter=str(adapter))["status"] == "pass"


def test_what_we_try_writes_no_file_beside_the_submission(mark, tmp_path):
    mark(RIGHT + "def save(name): open('saved.txt', 'w').close()")
    assert not (tmp_path / "student_0" / "saved.txt").exists()
