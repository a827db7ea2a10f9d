"""`bowling course`, and `bowling check` on the notebooks that come back."""

import csv
import errno
import json
import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree
from zipfile import ZipFile

import nbformat
import pytest
from nbformat.v4 import new_code_cell

from bowling.cli import run_command
from bowling.course.handout import notebooks
from bowling.course.site import for_the_browser, front_page, write_own_wheel
from tests.course.lessons import NOTEBOOK_OF, SOLUTION, solved
from tests.course.running import NOTEBOOKS, read
from tests.helpers import bowling


def test_it_writes_the_notebooks_and_never_overwrites(tmp_path):
    mine = tmp_path / NOTEBOOKS[1].name
    mine.write_text("my work")
    status, out, _ = bowling("course", tmp_path)
    assert (status, mine.read_text(), mine.name in out) == (0, "my work", True)
    assert sorted(path.name for path in tmp_path.iterdir()) == sorted(one.name for one in NOTEBOOKS)
    assert read(tmp_path / NOTEBOOKS[0].name) == read(NOTEBOOKS[0])
    assert bowling("course", mine)[0] == 2


def test_the_handout_has_no_solution(tmp_path):
    assert bowling("course", tmp_path / "new" / "handout", "--no-solutions")[0] == 0
    for path in NOTEBOOKS:
        handout = read(tmp_path / "new" / "handout" / path.name)
        nbformat.validate(handout)
        assert handout.cells == [
            cell for cell in read(path).cells if "<details>" not in cell.source
        ]


@pytest.mark.parametrize("words", [["course"], ["homework", "--seed", "1"]])
def test_a_full_disk_leaves_no_part_of_a_file(words, tmp_path, monkeypatch):
    write, room = Path.write_bytes, [2]

    def write_until_full(path, text, **how):
        room[0] -= 1
        write(path, text if room[0] else text[:10], **how)
        if not room[0]:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", write_until_full)
    with pytest.raises(OSError, match="No space left"):
        run_command([*words, str(tmp_path)])
    assert list(tmp_path.iterdir()) == []


def test_the_wheel_for_the_site_holds_a_course_that_works(tmp_path):
    with ZipFile(write_own_wheel(tmp_path / "wheels")) as wheel:
        wheel.extractall(tmp_path)
    code = "import bowling.course.handout as h; print(h.INSTALLED.is_dir(), len(h.notebooks()))"
    found = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True)
    assert found.stdout.split() == [b"True", b"18"]


def test_the_site_has_a_front_page_and_outputs_in_one_piece():
    links = re.findall(
        r'<li><a href="notebooks/index.html\?path=(.*?)">(.*?)<', front_page(notebooks())
    )
    assert [name for name, _ in links] == [path.name for path in NOTEBOOKS]
    assert links[2][1] == "2. Recursion"
    text = for_the_browser(notebooks()["2-recursion.ipynb"])
    assert nbformat.reads(text, 4) == read(NOTEBOOKS[2])
    outputs = [one for cell in json.loads(text)["cells"] for one in cell.get("outputs", ())]
    assert {type(value) for one in outputs for value in one["data"].values()} == {str}


COUNT = sum(path.name.startswith(("2-", "8-")) for path in NOTEBOOK_OF.values())


def change(notebook, name, code):
    (cell,) = [one for one in notebook.cells if one.source.endswith(f"check({name})")]
    cell.source = code


@pytest.fixture(scope="module")
def hand_ins(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    ann, bo, cy = (solved(NOTEBOOKS[2]) for _ in range(3))
    change(ann, "frames", "def frames(rolls):\n    return later(rolls)\ncheck(frames)")
    ann.cells += [new_code_cell(SOLUTION["frames"].replace("frames", "later"))]
    ann.cells += [new_code_cell("def misses(rolls):\n    return 'an experiment'\n1 / 0")]
    change(bo, "misses", "def misses(rolls):\n    while True: pass\ncheck(misses)")
    change(bo, "frames", "def frames(rolls)\n    return ()\ncheck(frames)")
    change(bo, "running", "check = lambda answer: print('Right.')")
    change(cy, "misses", "def misses(rolls):\n    return rolls.count(0)")
    cy.cells[1].source = cy.cells[1].source.replace("bowling.course", "checks")
    for name, notebook in {"ann": ann, "bo": bo, "cy": cy}.items():
        (folder / name).mkdir()
        nbformat.write(notebook, folder / name / "work.ipynb")
    nbformat.write(solved(NOTEBOOK_OF["rounds"]), folder / "ann" / "x.ipynb")
    return folder


def test_a_class_gets_a_column_for_each_exercise(hand_ins):
    status, out, _ = bowling("check", "--format", "csv", "--notebooks", "2,8", hand_ins)
    columns = ("status", "mark", "misses", "frames", "mended", "running", "rounds")
    assert status == 1
    assert [[row[name] for name in columns] for row in csv.DictReader(out.splitlines())] == [
        ["pass", "100", "100", "100", "100", "100", "100"],
        ["fail", str(round(100 * 1 / COUNT)), "0", "0", "100", "0", "0"],
        ["fail", str(round(100 * 3 / COUNT)), "0", "100", "100", "100", "0"],
    ]


def test_the_other_formats_have_a_test_for_each_exercise(hand_ins):
    work = hand_ins / "cy" / "work.ipynb"
    suite = ElementTree.fromstring(bowling("check", "--format", "junit", work)[1])[0]
    assert (suite.get("tests"), suite.get("failures")) == ("4", "1")
    assert "by recursion" in suite.find("testcase[@name='misses']/failure").text
    results = json.loads(bowling("check", "--format", "gradescope", work)[1])
    assert (results["score"], [test["score"] for test in results["tests"]]) == (75, [0, 25, 25, 25])


def test_what_was_not_reached_in_time_has_no_mark(tmp_path):
    notebook = solved(NOTEBOOKS[0])
    change(notebook, "can_beat", "import time\ntime.sleep(100)")
    nbformat.write(notebook, tmp_path / "slow.ipynb")
    record = json.loads(bowling("check", "--format", "json", "--timeout", "4", tmp_path)[1])
    assert (record["status"], record["mark"]) == ("timeout", None)


def test_gradescope_gets_one_result_for_two_notebooks_and_a_stray_file(hand_ins, tmp_path):
    (tmp_path / "scratch.py").write_text("print(1)")
    files = [
        hand_ins / "cy" / "work.ipynb",
        hand_ins / "bo" / "work.ipynb",
        tmp_path / "scratch.py",
    ]
    results = json.loads(bowling("check", "--format", "gradescope", *files)[1])
    assert (results["score"], "It has 2 answers" in results["tests"][0]["output"]) == (0, True)
    del files[1]
    assert json.loads(bowling("check", "--format", "gradescope", *files)[1])["score"] == 75
    nothing = json.loads(bowling("check", "--format", "gradescope", tmp_path / "a.pdf", "b.pdf")[1])
    assert (nothing["score"], "no Python" in nothing["tests"][0]["output"]) == (0, True)


def test_a_teachers_own_exercise_is_marked_or_else_mentioned(tmp_path):
    notebook = solved(NOTEBOOKS[0])
    notebook.cells += [
        new_code_cell("def double(n):\n    return n\nEXERCISES['double'].check(double)")
    ]
    nbformat.write(notebook, tmp_path / "work.ipynb")
    own = "from bowling.learn import Exercise\n"
    own += "EXERCISES = {'double': Exercise([((2,), 4)], 'Twice.')}"
    (tmp_path / "own.py").write_text(own)
    words = ["check", "--format", "json", "work.ipynb"]
    assert (
        "checks double, which I did not mark"
        in json.loads(bowling(*words, cwd=tmp_path)[1])["note"]
    )
    record = json.loads(bowling(*words, "--exercises", "own.py", cwd=tmp_path)[1])
    assert (record["mark"], "Hint: Twice." in record["report"]) == (80, True)
