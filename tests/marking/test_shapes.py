"""Submissions as people write them. Each is found by trying, in this process, and judged."""

import json
import os
import sys
from textwrap import indent
from types import SimpleNamespace

import pytest

from bowling import TEN_PIN
from bowling.classroom import worker
from bowling.classroom.jobs import Job
from bowling.marking import MarkingError
from tests.conftest import thinned
from tests.marking.other_shapes import AS_A_CLASS, FROM_MARKS, WITH_OTHER_NAMES, submission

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
    "'10\\n0 10\\n10": """
frames = [[int(n) for n in input().split()] for _ in range(10)]
print(_total(sum(frames, [])))
""",
    "'X\\n-,/\\nX": FROM_MARKS.replace("def points_for", "def _read")
    + "print(_read(''.join(b for _ in range(10) for b in input().split(',') if len(b) == 1)))",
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
    monkeypatch.setattr(worker, "load_exam", lambda job: thinned(TEN_PIN))
    monkeypatch.setattr(worker.gc, "freeze", lambda: None)
    monkeypatch.setattr(worker, "time", SimpleNamespace(process_time=lambda: 0))
    monkeypatch.setattr(sys, "path_hooks", list(sys.path_hooks))
    folders = (tmp_path / f"student_{n}" for n in range(9))

    def marked(text, word="kata.py", **options):
        folder, modules, path = next(folders), dict(sys.modules), list(sys.path)
        for name, source in (text if isinstance(text, dict) else {"kata.py": text}).items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(source)
        job = Job("check", os.path.join(folder, word), **{"timeout": 200, **options})
        try:
            return worker.record_of_scorer(job, folder.with_suffix(".copy"), lambda record: None)
        except MarkingError as trouble:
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
        (HELPER + "def score(rolls): return _total(rolls)", "pass", "add_up also gives scores"),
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


PLAIN = """def score(rolls, frames=10):
    if frames == 0:
        return 0
    size = 1 if rolls[0] == 10 else 2
    return sum(rolls[: 2 + (sum(rolls[:size]) == 10)]) + score(rolls[size:], frames - 1)
"""
BY_TABLE = PLAIN.replace("1 if rolls[0] == 10 else 2", "SIZE[rolls[0]]")
TABLE = "SIZE = {}\nfor pins in range(11):\n    SIZE[pins] = 1 if pins == 10 else 2\n"


@pytest.mark.parametrize(
    "cells",
    [
        [PLAIN.replace("if frames == 0:", "if not (frames\n        != 0):")],
        [PLAIN.replace("frames - 1)", "(frames - 1)\n        % 99)")],
        ["len?\nt = %timeit -o len([])\nfiles = !ls\n" + PLAIN],
        [indent(PLAIN, "    ")],
        ["from __future__ import annotations", PLAIN.replace("(rolls,", "(rolls: Rolls,", 1)],
        [PLAIN, "score = score([10] * 12)\nprint(score)"],
        [PLAIN, "for score in (1, 2):\n    display(score)"],
        ["def SIZE(): pass", TABLE, BY_TABLE],
        ["import missing\n" + TABLE, BY_TABLE],
        [
            "SIZE = {}\ndef fill():\n    SIZE.update({n: 2 - n // 10 for n in range(11)})",
            "fill()",
            BY_TABLE,
        ],
        ["%%time\n" + PLAIN],
        ["%time SIZE = [2] * 10 + [1]", BY_TABLE],
        ["%%writefile engine.py\n" + PLAIN, "from engine import score"],
        ["while True: pass", PLAIN, "def plot(:"],
    ],
)
def test_what_ipython_runs_we_run(mark, cells):
    record = mark({"n.ipynb": notebook(*cells)}, "n.ipynb", timeout=4)
    assert record["status"] == "pass", record


@pytest.mark.parametrize(
    ("code", "status", "words"),
    [
        (
            PLAIN + "print(score([10, 10]))",
            "pass",
            "IndexError: list index out of range, at line 4",
        ),
        ("import missing\n" + PLAIN, "pass", "No module named 'missing'"),
        (PLAIN + "score = score([0] * 20)", "pass", "Right on"),
        (PLAIN + "import sys\nsys.exit()\nscore = None", "pass", "Right on"),
        ("import missing\n" + PLAIN.replace("sum(", "missing.sum("), "error", "`import missing`"),
        (PLAIN.replace("return 0", "return zero") + "score([0] * 20)", "fail", "NameError"),
    ],
)
def test_a_statement_that_fails_costs_only_what_depends_on_it(mark, code, status, words):
    record = mark(code)
    assert (record["status"], words in str(record)) == (status, True), record


@pytest.mark.skipif(sys.version_info < (3, 14), reason="earlier, this is a NameError at once")
def test_annotations_may_name_what_was_not_imported(mark):
    assert mark(PLAIN.replace("(rolls,", "(rolls: List[int],", 1))["status"] == "pass"
    card = "from dataclasses import dataclass\n@dataclass\nclass Card:\n    rolls: Rolls\n"
    card += "    def total(self) -> Points:\n        return _total(self.rolls)"
    assert mark(submission(card))["status"] == "pass"


TYPO = """class Card:
    def __init__(self, marks):
        self.marks = marks
    def total(self):
        return len(self.mraks)
"""


@pytest.mark.parametrize(
    ("code", "word", "said", "not_said"),
    [
        (TYPO, "kata.py", "no attribute 'mraks', at line 5 of kata.py", "no function"),
        (TYPO, "kata.py:Card", "AttributeError", "FILE.py:NAME"),
        (FROM_MARKS.replace("9X", "9S"), "kata.py:points_for", "ValueError", "FILE.py:NAME"),
        ("def score(rolls)\n    return 0", "kata.py", "SyntaxError", "no function"),
        (
            "if __name__ == '__main__':\n" + indent(PLAIN, "    "),
            "kata.py",
            "inside",
            "no function",
        ),
    ],
)
def test_an_error_shows_their_exception_and_gives_no_stale_advice(mark, code, word, said, not_said):
    record = mark(submission(code) if "_total" in code else code, word)
    assert record["status"] == "error"
    assert said in record["message"]
    assert not_said not in record["message"]


def test_an_adapter_that_fails_is_not_advised_again(mark, tmp_path):
    adapter = tmp_path / "adapter.py"
    adapter.write_text("def score(submission, rolls): return submission.play({'balls': rolls}, 0)")
    message = mark("def play(card, lane):\n    return card['bals']", adapter=str(adapter))[
        "message"
    ]
    assert "KeyError: 'bals', at line 2 of kata.py" in message
    assert "--adapter" not in message


@pytest.mark.parametrize("name", ["2nd try.py", "class.py", "kata.v2.py", "random.py", "it's.py"])
def test_the_test_to_paste_runs_whatever_the_file_is_called(mark, tmp_path, name, monkeypatch):
    test = mark({name: ZERO}, name)["report"].partition("A test to paste:")[2]
    monkeypatch.chdir(tmp_path / "student_0")
    with pytest.raises(AssertionError):
        exec(test + "\ntest_this_game()", {})
    (tmp_path / "student_0" / name).write_text(PLAIN)
    exec(test + "\ntest_this_game()", {})


def test_a_submission_runs_in_a_copy_with_its_data_and_without_its_neighbours(mark, tmp_path):
    code = "import os\nopen('log.txt', 'w')\nSIZE = eval(open('sizes.txt').read())\n" + BY_TABLE
    code += "print(*sorted(os.listdir()))"
    record = mark({"ann.py": code, "sizes.txt": "[2] * 10 + [1]", "bo.py": ZERO}, "ann.py")
    assert (record["status"], record["file"]) == ("pass", str(tmp_path / "student_0" / "ann.py"))
    assert "'ann.py log.txt sizes.txt'" in record["note"]
    assert not (tmp_path / "student_0" / "log.txt").exists()


def test_of_several_files_none_is_chosen_and_a_helper_is_no_answer(mark):
    final = PLAIN.replace("score", "total")
    record = mark({"kata.py": "def score(rolls): return sum(rolls)", "kata_final.py": final}, "")
    assert [(one.file, one.name) for one in record["answers"]] == [
        ("kata.py", "score"),
        ("kata_final.py", "total"),
    ]
    record = mark({"kata.py": ZERO, "kata_final.py": final}, "")
    assert (record["status"], os.path.basename(record["file"])) == ("pass", "kata_final.py")
    assert "kata.py is only a starter" in record["note"]
    capped = "from helper import score as total\ndef score(rolls): return min(total(rolls), 99)"
    assert mark({"helper.py": PLAIN, "kata.py": capped}, "")["status"] == "fail"
    assert "SyntaxError" in mark({"kata.py": ZERO, "kata_final.py": "def score(:"}, "")["message"]


def test_a_scorer_in_the_only_file_which_has_its_tests(mark):
    assert mark({"test_kata.py": PLAIN + "def test_it(): pass"}, "")["status"] == "pass"


def test_a_name_is_looked_for_only_in_its_file(mark):
    files = {"kata.py": "import other\ndef total(rolls): return 0", "other.py": PLAIN}
    assert mark(files, "kata.py:score")["message"].endswith("called score. It has total.")


SCRIPT = """rolls, total = [int(word) for word in input().split()], 0
for _ in range(10):
    size = 1 if rolls[0] == 10 else 2
    total, rolls = total + sum(rolls[: 2 + (sum(rolls[:size]) == 10)]), rolls[size:]
print(total)
"""


def test_a_script_with_no_function_is_not_recursive_and_the_cap_holds(mark):
    record = mark(SCRIPT, style=["recursive"], style_cap=40)
    assert (record["style"], record["mark"]) == ({"recursive": False}, 40)
    assert "at most 40" in record["report"]


def test_what_we_typed_is_not_held_against_a_script(mark):
    code = "count = int(input())\nraise SystemExit"
    assert "Ann" not in mark(code)["message"]


def test_what_an_adapter_does_is_not_held_against_the_student(mark, tmp_path):
    adapter = tmp_path / "adapter.py"
    adapter.write_text(
        "def score(submission, rolls):\n    print('asking')\n    balls = []\n"
        "    for pins in rolls: balls.append(pins)\n    return submission.score(balls)"
    )
    record = mark(PLAIN, adapter=str(adapter), style=["recursive", "functional"])
    assert (record["status"], record["note"]) == ("pass", None)
    adapter.write_text("def score(kata, rolls): return kata.score(rolls) + 0 // (rolls[0] - 10)")
    record = mark(PLAIN, adapter=str(adapter))
    assert (
        record["status"] == "error" and "The adapter raised ZeroDivisionError" in record["message"]
    )
