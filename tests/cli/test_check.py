import csv
import inspect
import json
import shlex
import sys

import pytest

from tests.benchmark import MutableGame, bare_loop
from tests.helpers import bowling, terminal

RIGHT = inspect.getsource(bare_loop).replace("bare_loop", "score")
CLASS = {  # A file's text; its status; words of its verdict.
    "right": (RIGHT, "pass", "Right on"),
    "class": (inspect.getsource(bare_loop) + inspect.getsource(MutableGame), "pass", "Right on"),
    "sibling": ("from helper import score", "pass", "Right on"),
    "chatty": (RIGHT.replace("    total = i", "    print('hi')\n    total = i"), "pass", "'hi'"),
    "wrong": ("def score(rolls): return sum(rolls)", "fail", "only adds up the pins"),
    "quits": ("import sys\ndef score(rolls): sys.exit(0)", "fail", "SystemExit"),
    "exits": ("import sys\nsys.exit(0)", "error", "sys.exit()"),
    "asks": ("rolls = input('Rolls? ')", "error", "input()"),
    "typo": ("def score(:", "error", "SyntaxError"),
    "raises": ("\n1 / 0", "error", "at line 2"),
    "crashes": ("import os\ndef score(rolls): os._exit(0)", "error", "crashed"),
    "empty": ("", "error", "no function called score"),
}


def test_a_class_of_files_all_called_bowling_py(tmp_path):
    for student, (text, _, _) in CLASS.items():
        (tmp_path / student).mkdir()
        (tmp_path / student / "bowling.py").write_text(text)
    (tmp_path / "sibling" / "helper.py").write_text(RIGHT)
    files = [f"../{student}/bowling.py" for student in CLASS]
    status, out, err = bowling(
        "check", "--format", "json", "--timeout", "200", *files, cwd=tmp_path / "typo"
    )
    assert (status, err) == (1, "4 of 12 pass.\n")
    for line, file, (_, wanted, words) in zip(out.splitlines(), files, CLASS.values(), strict=True):
        assert (json.loads(line)["submission"], json.loads(line)["status"]) == (file, wanted)
        assert words in line
    assert not list(tmp_path.rglob("__pycache__"))


def test_an_endless_loop_is_ended(tmp_path):
    (tmp_path / "kata.py").write_text("def score(rolls):\n    while True: print(1)")
    status, out, _ = bowling("check", "kata.py", "--timeout", "1", cwd=tmp_path)
    assert status == 1
    assert out.startswith("kata.py: timeout")


def test_a_named_function_and_a_gradebook(tmp_path):
    (tmp_path / "=kata.py").write_text(RIGHT + "def total(rolls): return sum(rolls)")
    assert bowling("check", "=kata.py:score", cwd=tmp_path)[0] == 0
    out = bowling("check", "=kata.py:total", "gone.py", "--format", "csv", cwd=tmp_path)[1]
    wrong, gone = csv.DictReader(out.splitlines())
    assert (wrong["submission"], wrong["expected"], wrong["actual"]) == (
        "'=kata.py:total",
        "12",
        "11",
    )
    assert gone["message"] == "There is no file gone.py."


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        ("print(score(rolls))", 0, "pass"),
        ("print(sum(rolls))", 1, "only adds up the pins"),
        ("print('Score:'); print(score(rolls))", 1, "more than one line"),
        ("print(1 // sum(rolls))", 1, "ZeroDivisionError"),
    ],
)
def test_a_program(tmp_path, body, status, words):
    loop = (
        f"import sys\nfor line in sys.stdin:\n    rolls = list(map(int, line.split()))\n    {body}"
    )
    (tmp_path / "my $(kata).py").write_text(RIGHT + loop)
    command = f"{shlex.quote(sys.executable)} {{}}"
    done = bowling("check", "--command", command, "my $(kata).py", cwd=tmp_path)
    assert done[0] == status
    assert words in done[1]


def test_a_program_that_is_not_there():
    assert "cannot be run" in bowling("check", "--command", "./no-such-program")[1]


@pytest.mark.parametrize(
    "words", [[], ["--command", "'"], ["--command", "run", "a.js"], ["a.py", "--timeout", "0"]]
)
def test_a_wrong_call(words):
    assert bowling("check", *words)[0] == 2


def test_progress_shows_on_a_terminal_and_ctrl_c_stops_the_run(tmp_path):
    (tmp_path / "kata.py").write_text("while True: pass")
    run = terminal("check", *["kata.py"] * 9, cwd=tmp_path)
    run.expect_exact("0/9")
    run.sendintr()
    assert b"Traceback" not in run.read()
    assert run.wait() == 130
