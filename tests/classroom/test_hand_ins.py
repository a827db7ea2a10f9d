"""Which students the arguments stand for. Nobody may vanish."""

import io
import os
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bowling.classroom import downloads
from bowling.classroom.submissions import HandIn, Reader
from bowling.marking.files import code_files

CODE = "def score(rolls):\n    return sum(rolls)\n"


def zipped(files):
    with zipfile.ZipFile(held := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return held.getvalue()


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def read(words, folder):
    found = Reader(code_files, "None.", Path(mkdtemp(dir=folder, prefix="."))).hand_ins(
        list(map(str, words))
    )
    hand_ins = [one for one in found if isinstance(one, HandIn)]
    return hand_ins, [one for one in found if one not in hand_ins]


def names_in(hand_in):
    return sorted(file.name for file in code_files(Path(hand_in.word)))


@pytest.mark.parametrize(
    ("files", "words", "wanted"),
    [
        (["ann.py", "bo.py", "notes.txt"], ["*.py:score"], ["ann.py:score", "bo.py:score"]),
        (["c/ann.py", "c/bo/kata.py", "c/.git/x.py"], ["c"], ["c/ann.py", "c/bo"]),
        (["c/ann/a.py", "c/ann/b.py", "c/bo/a.py"], ["c"], ["c/ann", "c/bo"]),
        (["c/ann.py", "c/bo.py", "late.py"], ["c", "late.py"], ["c/ann.py", "c/bo.py", "late.py"]),
        (["ann/kata.py", "ann/test_kata.py", "ann/setup.py"], ["ann"], ["ann"]),
        (["ann/main.py", "ann/engine.py"], ["ann"], ["ann"]),
        (["ann/src/a.py", "ann/tests/b.py", "ann/run.py"], ["ann"], ["ann"]),
        (["[1].py", "1.py"], ["[1].py", "gone*.py"], ["[1].py", "gone*.py"]),
    ],
)
def test_wildcards_and_folders(files, words, wanted, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in files:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("from engine import x" if "main" in name else "")
    assert [one.word.replace("\\", "/") for one in read(words, tmp_path)[0]] == wanted


NAMES = ["Testa Maria", "cy", "env", "Zoë O'Neil", "lib", "build", "_x", "Test", "random", "a_1_2"]
WORK = {
    "kata.py": CODE,
    "kata.py.txt": CODE,
    "talk.py": f'"""An idea\nfrom a talk with cy.\n"""\nimport random\n{CODE}',
    "test_kata.py": "def test_it(): pass",
    "work.zip": zipped({"week/kata.py": CODE}),
    "broken.zip": b"PK",
    "essay.pdf": "",
}
LAYOUTS = {
    "Moodle": "{name}_{id}_assignsubmission_file/{file}",
    "Moodle 3": "{name}_{id}_assignsubmission_file_/{file}",
    "Moodle, flat": "{name}_{id}_assignsubmission_file_{file}",
    "Canvas": "{word}_{id}_9{id}_{file}",
    "Canvas, late": "{word}_LATE_{id}_9{id}_{file}",
    "folders": "{name}/{file}",
}
uploads = st.lists(st.sampled_from(list(WORK)), min_size=1, max_size=3, unique=True)


@given(
    st.sampled_from(list(LAYOUTS)),
    st.dictionaries(st.sampled_from(NAMES), uploads, min_size=1),
    st.booleans(),
    st.sets(st.sampled_from([".DS_Store", "marks.csv"])),
)
def test_each_entry_of_a_class_is_in_one_record_or_is_skipped(layout, students, is_zipped, strays):
    students = {"Ann": ["kata.py"], "Bo": ["kata.py"], **students}
    files = dict.fromkeys(strays, "")
    for number, (name, own) in enumerate(students.items(), start=100):
        word = "".join(filter(str.isalpha, name.lower()))
        files |= {
            LAYOUTS[layout].format(name=name, word=word, id=number, file=one): WORK[one]
            for one in own
        }
    with TemporaryDirectory() as folder:
        home = write(
            Path(folder),
            {"c.zip": zipped(files)} if is_zipped else {f"c/{k}": v for k, v in files.items()},
        )
        hand_ins, skips = read([home / ("c.zip" if is_zipped else "c")], home)
    accounted = [label for one in hand_ins for label in one.entries] + [one.label for one in skips]
    assert sorted(map(os.path.basename, accounted)) == sorted(
        {name.split("/")[0] for name in files}
    )
    assert {os.path.basename(one.label) for one in skips} == strays
    if layout == "folders":
        problems = {one.student: bool(one.problem) for one in hand_ins}
    else:
        problems = {
            list(students)[int(one.student_id) - 100]: bool(one.problem) for one in hand_ins
        }
    no_work = {"essay.pdf"}
    assert problems == {
        name: "broken.zip" in own or {*own} <= no_work for name, own in students.items()
    }


def test_a_plain_folder_of_files_loses_nobody_for_a_name_or_a_comment(tmp_path):
    files = {
        "Testa.py": CODE,
        "Test.py": CODE,
        "bo.py": WORK["talk.py"],
        "cy.py": CODE,
        "random.py": CODE,
    }
    files |= {"di.py": "import shared\n" + CODE, "shared.py": "", "ed.py.txt": CODE}
    hand_ins, skips = read([write(tmp_path / "c", files)], tmp_path)
    assert [one.student for one in hand_ins] == ["Test", "Testa", "bo", "cy", "di", "ed", "random"]
    assert [one.reason for one in skips] == ["di.py imports it"]


def test_canvas_names_are_undone(tmp_path):
    files = {"kimbo_LATE_12_903_kata-1.py": CODE, "kimbo_LATE_12_904_helpers-2.py": CODE}
    files |= {
        "kimbo_LATE_12_905_test_kata.py": "",
        "foxcy_13_text.html": "",
        "anon_x9Z_7_a.py": CODE,
    }
    anonymous, cy, bo = read([write(tmp_path / "c", files) / "*"], tmp_path)[0]
    assert (bo.student, bo.student_id, names_in(bo)) == ("kimbo", "12", ["helpers.py", "kata.py"])
    assert cy.problem == "None. It has only foxcy_13_text.html."
    assert anonymous.student_id == "anon_x9Z"


def test_a_zip_of_the_unpacked_download_is_a_class_too(tmp_path):
    files = {f"week 3/{name}_{n}_assignsubmission_file/a.py": CODE for n, name in enumerate("AB")}
    home = write(tmp_path, {"c.zip": zipped(files)})
    assert [one.student for one in read([home / "c.zip"], home)[0]] == ["A", "B"]


def test_an_archive_has_limits_and_stays_in_its_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(downloads, "STUDENTS_MEGABYTES", 1)
    monkeypatch.setattr(downloads, "STUDENTS_FILES", 20)
    deep = zipped({"a.py": CODE})
    for _ in range(3):
        deep = zipped({"again.zip": deep})
    uploads = {
        "big": zipped({"a.py": CODE, "zeros": bytes(2_000_000)}),
        "deep": deep,
        "many": zipped({f"{n}.py": CODE for n in range(21)}),
        "outside": zipped(
            {"../../../up.py": CODE, str(tmp_path / "root.py"): CODE, "a\\..\\..\\b.py": CODE}
        ),
    }
    home = write(tmp_path / "c", {f"{name}.zip": data for name, data in uploads.items()})
    big, too_deep, many, outside = read([home], tmp_path)[0]
    assert "1 MB and 20 files" in big.problem and "too large" in many.problem
    assert "more than 3 zips" in too_deep.problem
    assert "up.py" in names_in(outside)
    assert all(
        path.relative_to(tmp_path).parts[0].startswith(".") for path in tmp_path.rglob("*.py")
    )
