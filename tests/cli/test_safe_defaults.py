"""With no options, marking loses no student, and nothing of the teacher's."""

import json
import os
import site
import sys

import pytest

from bowling.classroom.children import environment_in
from bowling.cli.outputs import write_output
from tests.helpers import bowling

ONE_FRAME = ("check", "--rules", "pins=3,frames=1")
RIGHT, WRONG = "def score(rolls): return sum(rolls)\n", "def score(rolls): return sum(rolls[:2])\n"
ROSTER = "Identifier,Full name,Grade,Maximum Grade,Feedback comments\nP 1,ann,3,10,\nP 2,bo,,10,\n"


@pytest.fixture
def run(tmp_path):
    def with_files(files, *words):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)
        return bowling(*ONE_FRAME, *words, cwd=tmp_path)

    return with_files


def test_two_classes_are_two_classes_and_their_skills_are_counted(run):
    files = {"mon/ann.py": RIGHT, "mon/bo.py": WRONG, "tue/cy/a.py": WRONG, "tue/di/a.py": RIGHT}
    status, out, said = run(files, "mon", "tue")
    assert (status, said) == (1, "2 of 4 pass.\n")
    assert "Students who fail each skill:\n    2  the last frame" in out


@pytest.mark.parametrize("words", [["c/ann"], ["c/*"]])
def test_a_folder_that_could_be_a_class_or_a_student_is_refused(run, words):
    files = {"c/ann/kata.py": RIGHT, "c/ann/old.py": WRONG, "c/bo/kata.py": RIGHT}
    status, out, said = run(files, *words)
    assert (status, out, "--entry" in said) == (2, "", True)
    assert run({}, "--entry", "kata.py:score", *words)[0] == 0
    assert run({}, "c")[2] == "1 of 2 pass.\n"


def test_a_roster_keeps_its_grades(run, tmp_path):
    files = {"a.csv": ROSTER, "c/ann.py": RIGHT, "c/bo.py": RIGHT}
    status, out, said = run(files, "--roster", "a.csv", "--output", "b.csv", "c")
    assert (status, out, "ann (has 3, and not 10.00)" in said) == (0, "", True)
    assert "ann,3,10,\nP 2,bo,10.00" in (tmp_path / "b.csv").read_text()
    status, out, _ = run({"c/cy.py": RIGHT}, "--roster", "a.csv", "--no-keep", "c")
    assert (status, "ann,10.00" in out) == (2, True)  # Cy has no row.


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("--output a.csv c", "already there"),
        ("--no-keep --output a.csv c mistyped", "There is no mistyped"),
        ("--no-keep --reports . mistyped*", "There is no mistyped"),
        ("--no-keep --output c/ann.py c/bo.py", "student's work"),
        ("--no-keep --output c/cy/notes.txt c", "student's work"),
        ("--no-keep --output js/ann.js --command {} js/bo.js", "student's work"),
        ("--no-keep --output d/ann_1_90_essay.pdf d/bo_2_91_kata.py", "student's work"),
    ],
)
def test_the_output_replaces_nothing_unasked_and_never_a_submission(run, tmp_path, words, why):
    names = "a.csv summary.txt c/ann.py c/bo.py c/cy/a.py c/cy/notes.txt js/ann.js js/bo.js"
    files = dict.fromkeys([*names.split(), "d/ann_1_90_essay.pdf", "d/bo_2_91_kata.py"], RIGHT)
    status, out, said = run(files, *words.split())
    assert (status, out, why in said) == (2, "", True)
    assert {(tmp_path / name).read_text() for name in files} == {RIGHT}


def test_the_output_is_replaced_when_asked_but_not_by_a_part_of_the_class(run, tmp_path):
    run(
        {"c/ann.py": RIGHT, "c/bo.py": RIGHT, "c/a.csv": "old"},
        "--no-keep",
        "--output=c/a.csv",
        "c",
    )
    assert "2 pass" in (tmp_path / "c/a.csv").read_text()
    write_output(tmp_path / "c/a.csv", b"only Ann", is_whole=False)
    assert "2 pass" in (tmp_path / "c/a.csv").read_text()


def test_reports_overwrite_nothing_unless_asked(run, tmp_path):
    status, out, said = run({"a.py": RIGHT, "r/a-py.txt": "mine"}, "--reports", "r", "a.py")
    assert (status, out, os.listdir(tmp_path / "r"), "--no-keep" in said) == (
        2,
        "",
        ["a-py.txt"],
        True,
    )
    run({}, "--reports", "r", "--no-keep", "--format=json", "--output", "new/out", "a.py")
    assert "pass" in (tmp_path / "r/a-py.txt").read_text()
    assert json.loads((tmp_path / "new/out").read_text())["status"] == "pass"


def test_students_share_no_folder_or_variable_with_the_teacher(run, tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE", "TMPDIR", "SECRET"):
        monkeypatch.setenv(name, str(tmp_path))
    script = (
        "import os, pathlib, tempfile\n"
        "for place in (pathlib.Path.home(), tempfile.gettempdir(), os.getenv('SECRET', '.')):\n"
        "    pathlib.Path(place, 'mine').write_text('theirs')\n"
        "print(sum(map(int, input().split())))\n"
    )
    assert run({"mine": "mine", "ann/play.py": script}, "ann")[1].count("Called as") == 1
    assert (tmp_path / "mine").read_text() == "mine"


def test_a_package_of_the_user_is_still_found(tmp_path):
    assert environment_in(tmp_path)["PYTHONUSERBASE"] == site.getuserbase()


def test_a_program_runs_in_a_copy_with_its_helper_and_the_teachers_runner(run, tmp_path):
    loop = "import sys\nfor line in sys.stdin: print(sum(map(int, line.split())))\n"
    files = {
        "runner.py": "import sys\nexec(open(sys.argv[1]).read())",
        "c/ann/kata.txt": "open('log', 'w').close(); exec(open('helper.txt').read())",
        "c/ann/helper.txt": loop,
    }
    assert run(files, "--command", f'"{sys.executable}" runner.py {{}}', "c/ann/kata.txt")[0] == 0
    assert list(tmp_path.rglob("log")) == []
    assert (
        run({"own.py": "open('log', 'w')\n" + loop}, "--command", f'"{sys.executable}" own.py')[0]
        == 0
    )
    assert (tmp_path / "log").exists()


def test_a_canvas_file_keeps_the_name_that_was_asked_for(run):
    files = {"c/ann_11_901_hw-3.py": RIGHT, "c/bo_12_902_hw-3-1.py": RIGHT}
    assert run(files, "--entry", "hw-3.py:score", "c")[2] == "2 of 2 pass.\n"


def test_style_lifts_no_mark(run):
    files = {"a.py": "def score(rolls): return rolls[0] + score(rolls[1:]) if rolls[1:] else 0"}
    plain, styled = (
        json.loads(run(files, "--format=json", *style, "a.py")[1])["mark"]
        for style in ([], ["--style", "recursive,pure"])
    )
    assert 0 < styled == plain


def test_a_failure_on_marks_says_that_their_notation_was_a_guess(run):
    code = "def score(line): return sum(int(one) if one.isdigit() else 0 for one in line.strip())"
    record = json.loads(run({"a.py": code}, "--format=json", "--marks", "a.py")[1])
    assert (record["rests_on_a_guess"], "had to guess" in record["report"]) == (True, True)
    assert not json.loads(run({"b.py": WRONG}, "--format=json", "b.py")[1])["rests_on_a_guess"]


def test_a_handout_must_not_be_in_a_folder_that_has_the_solutions(tmp_path):
    assert bowling("course", tmp_path / "plain", "--no-solutions")[0] == 0
    assert bowling("course", tmp_path / "plain", "--no-solutions")[0] == 0
    assert bowling("course", tmp_path / "solved")[0] == 0
    status, _, said = bowling("course", tmp_path / "solved", "--no-solutions")
    assert (status, "still in 1-tour.ipynb" in said) == (2, True)
