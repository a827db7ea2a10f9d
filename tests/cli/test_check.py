import csv
import inspect
import json
import shlex
import sys

import pytest

from bowling.classroom import program
from bowling.classroom.program import split_command
from bowling.marking import MarkingError
from tests.benchmark import MutableGame, bare_loop
from tests.classroom.test_homework import solution_to
from tests.helpers import bowling, terminal

SMALL = ("--rules", "pins=2,frames=2")  # Its games take no time to work out.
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
    status, out, _ = bowling("check", "kata.py", "--timeout", "1", *SMALL, cwd=tmp_path)
    assert status == 1
    assert out.startswith("kata.py: timeout")


def test_a_scorer_that_sleeps_for_ever_is_told_the_game(tmp_path):
    code = "import time\ndef score(rolls):\n    time.sleep(999 * (rolls == [0] * 4))\n    return 0"
    (tmp_path / "kata.py").write_text(code)
    out = bowling("check", "kata.py", "--timeout", "4.5", *SMALL, cwd=tmp_path)[1]
    assert out.startswith("kata.py: timeout")
    assert "It did not come back from this game: -- --" in out


def test_from_homework_to_a_gradebook_and_reports(tmp_path):
    assert bowling("homework", "week", "--seed", "2", cwd=tmp_path)[0] == 0
    (tmp_path / "week" / "kata.py").write_text("mine")
    assert bowling("homework", "week", "--seed", "3", cwd=tmp_path)[0] == 2
    assert (tmp_path / "week" / "kata.py").read_text() == "mine"
    (tmp_path / "class").mkdir()
    (tmp_path / "class" / "ann.py").write_text(
        solution_to((tmp_path / "week/README.md").read_text())
    )
    (tmp_path / "class" / "bo.py").write_text(RIGHT.replace("def score", "def total"))
    assert bowling("check", "--rules", "week/rules.py", "class/ann.py", cwd=tmp_path)[0] == 0
    out = bowling("check", "--rules", "week/rules.py", "--reports", "out", "class", cwd=tmp_path)[1]
    assert "The class: 1 pass, 1 fail." in out
    reports = {path.name: path.read_text() for path in (tmp_path / "out").iterdir()}
    assert set(reports) == {"summary.txt", "class-ann-py.txt", "class-bo-py.txt"}
    assert reports["class-bo-py.txt"].strip() in out


def test_a_named_function_and_a_gradebook(tmp_path):
    (tmp_path / "=kata.py").write_text("score = sum\ndef total(rolls): return sum(rolls[:2])")
    words = [
        "=kata.py:score",
        "=kata.py:total",
        "gone.py",
        "--format",
        "csv",
        "--rules",
        "frames=1",
    ]
    right, wrong, gone = csv.DictReader(bowling("check", *words, cwd=tmp_path)[1].splitlines())
    assert (right["status"], right["mark"]) == ("pass", "100")
    assert (wrong["submission"], wrong["expected"], wrong["actual"]) == (
        "'=kata.py:total",
        "11",
        "10",
    )
    assert gone["message"] == "There is no file gone.py."


PROGRAMS = {
    "print(sum(rolls))": ("pass", "Right on"),
    "print(sum(rolls[1:]))": ("fail", "but the scorer gave"),
    "print('Score:'); print(0)": ("error", "more than one line"),
    "print(1 // sum(rolls))": ("fail", "ZeroDivisionError"),
}


def test_programs(tmp_path):
    loop = "import sys\nfor line in sys.stdin:\n    rolls = list(map(int, line.split()))\n    "
    for number, body in enumerate(PROGRAMS):
        (tmp_path / f"my $(kata) {number}.py").write_text(loop + body)
    command = f"{shlex.quote(sys.executable)} {{}}"
    words = ["--format=json", "--rules", "frames=1", "--command", command, "my *"]
    status, out, _ = bowling("check", *words, cwd=tmp_path)
    assert status == 1
    for line, (wanted, words) in zip(out.splitlines(), PROGRAMS.values(), strict=True):
        assert json.loads(line)["status"] == wanted
        assert words in line


def test_a_windows_path_keeps_its_backslashes():
    assert (
        r"C:\tools\node.exe cannot be run"
        in bowling("check", "--command", r"C:\tools\node.exe", *SMALL)[1]
    )


def test_a_program_that_is_not_there():
    assert "cannot be run" in bowling("check", "--command", "./no-such-program", *SMALL)[1]


@pytest.mark.parametrize(
    "words",
    [
        [],
        ["--command", "'"],
        ["--command", "run", "a.js"],
        ["a.py", "--timeout", "0"],
        ["a.py", "--adapter", "gone.py"],
        ["a.py", "--style", "quick"],
        ["a.py", "--roster", "gone.csv"],
        ["a.py", "--exercises", "gone.py"],
    ],
)
def test_a_wrong_call(words):
    assert bowling("check", *words)[0] == 2


def test_progress_shows_on_a_terminal_and_ctrl_c_stops_the_run(tmp_path):
    (tmp_path / "kata.py").write_text("while True: pass")
    run = terminal("check", *SMALL, *["kata.py"] * 9, cwd=tmp_path)
    run.expect_exact("0/9")
    run.sendintr()
    assert b"Traceback" not in run.read()
    assert run.wait() == 130


def test_ctrl_c_writes_the_marks_that_are_finished_and_names_the_others(tmp_path):
    (tmp_path / "slow.py").write_text("import time\ntime.sleep(999)")
    (tmp_path / "ann.py").write_text("def score(rolls): return 0")
    run = terminal("check", *SMALL, "--format=csv", "ann.py", *["slow.py"] * 2, cwd=tmp_path)
    run.expect_exact("1/3")
    run.sendintr()
    said = run.read().decode()
    assert "ann.py,fail" in said
    assert "These are not marked: slow.py, slow.py." in said
    assert run.wait() == 130


def test_memory_has_a_cap(tmp_path):
    (tmp_path / "kata.py").write_text("LOG = []\nwhile True: LOG.append(b'x' * 10**9)")
    assert "more than 800 MB" in bowling("check", *SMALL, "kata.py", cwd=tmp_path)[1]


def test_words_of_a_command_for_windows(monkeypatch):
    assert split_command(r"node C:\Users\O'Neil\kata.js") == ["node", r"C:\Users\O'Neil\kata.js"]
    assert split_command(r"node C:\James'\a.js -e'x y'") == ["node", r"C:\James'\a.js", "-ex y"]
    monkeypatch.setattr(program.shutil, "which", lambda name: rf"C:\npm\{name}.CMD")
    assert program.found_on_the_path(["npx", "a.ts"]) == [r"C:\npm\npx.CMD", "a.ts"]
    with pytest.raises(MarkingError, match="Rename"):
        program.found_on_the_path(["npx", "a&del.ts"])


def test_an_entry_is_marked_and_nothing_else_and_each_report_that_fails_is_named(tmp_path):
    right = (
        "def score(rolls, left=2):\n    size = 1 if rolls[0] == 2 else 2\n"
        "    points = sum(rolls[: 2 + (sum(rolls[:size]) == 2)])\n"
        "    return points + (score(rolls[size:], left - 1) if left > 1 else 0)"
    )
    files = {
        "ann/kata.py": "def score(rolls): return sum(rolls)",
        "ann/draft.py": right,
        "bo/other.py": right,
        "cy/week3/kata.py": right,
    }
    for name, text in files.items():
        (tmp_path / "class" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "class" / name).write_text(text)
    (tmp_path / "reports" / "class-ann.txt").mkdir(parents=True)
    options = ["--entry", "kata.py:score", "--format", "json", "--reports", "reports", "--no-keep"]
    status, out, said = bowling("check", *SMALL, *options, "class", cwd=tmp_path)
    ann, bo, cy = map(json.loads, out.splitlines())
    assert [one["status"] for one in (ann, bo, cy)] == ["fail", "error", "pass"]
    assert bo["message"] == "There is no kata.py. It has only other.py."
    assert status == 2 and "class-ann.txt cannot be written" in said
    assert "Marked: week3/kata.py" in (tmp_path / "reports" / "class-cy.txt").read_text()


def test_a_crashed_notebook_is_not_called_a_timeout(tmp_path):
    cells = [
        "from bowling.course import check",
        "def misses(rolls): return 0\ncheck(misses)",
        "import os\nos._exit(3)",
    ]
    notebook = {"cells": [{"cell_type": "code", "source": [cell]} for cell in cells]}
    (tmp_path / "ann.ipynb").write_text(json.dumps(notebook))
    record = json.loads(bowling("check", "--format", "json", tmp_path / "ann.ipynb")[1])
    assert (record["status"], record["message"]) == ("error", "Its process crashed, with status 3.")
