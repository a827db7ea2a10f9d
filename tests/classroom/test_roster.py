"""Marks filled in to the files of Moodle and Canvas."""

import csv
import re
from pathlib import Path

import pytest

from bowling.classroom.downloads import ClassEntry, sender_of
from bowling.classroom.roster import BEGINS, ENDS, NO_FEEDBACK, BadRoster, filled_in, read_roster

MOODLE = (
    "\ufeffIdentifier,Full name,Group,Grade,Maximum Grade,Feedback comments\r\n"
    'Participant 1,"Lee, Ann",,,20.00,\r\nParticipant 2,Bo Kim,,,20.00,\r\n'
    "Participant 3,=Cy,,7.00,20.00,Seen\r\n"
    "Participant 4,Di,Reds,,20.00,\r\nParticipant 5,Ed,Reds,,20.00,\r\n"
)
CY = "Participant 3,=Cy,,7.00,20.00,Seen\r\n"
CANVAS = (
    "Student;ID;Section;Kata (11);Essay (12);Final Score\n;;;Manual Posting;;\n"
    "    Points Possible;;;2,50;10,00;(read only)\nLee, Ann;1;A;;9,00;90\nKim, Bo;2;A;EX;;\n"
)


def record(student, student_id, mark, report="Right."):
    return {
        "submission": student,
        "student": student,
        "student_id": student_id,
        "mark": mark,
        "report": report,
        "message": "",
    }


def fill(tmp_path, text, records, column=None, keep=False, feedback=None):
    (tmp_path / "roster.csv").write_bytes(text.encode())
    roster = read_roster(str(tmp_path / "roster.csv"), column, feedback)
    data, sentences, _ = filled_in(roster, records, keep)
    return data.decode(), " ".join(sentences)


@pytest.mark.parametrize(("text", "column"), [(MOODLE, None), (CANVAS, "kata")])
def test_with_no_marks_only_the_rows_with_a_comment_are_left_out(tmp_path, text, column):
    assert fill(tmp_path, text, [], column)[0] == text.replace(CY, "")


def test_a_comment_under_a_header_that_we_do_not_know_is_not_sent_back(tmp_path):
    text = "ID,Nom,Note,Max,Date,Commentaire\nP1,Ann,,10,-,Bien\nP2,Bo,,10,-,\n"
    upload, said = fill(tmp_path, text, [], "Note")
    assert (upload, NO_FEEDBACK in said) == (text.replace("P1,Ann,,10,-,Bien\n", ""), True)


def test_moodle(tmp_path):
    records = [record("Ann Lee", "1", 87, "=1<b>\nx"), record("Bo Kim", "2", None, "No Python.")]
    text, said = fill(
        tmp_path, MOODLE, [*records, record("Reds", "3", 50), record("Fay", "9", 100)]
    )
    _, ann, bo, di, ed = csv.reader(text.splitlines())
    assert ann[3:] == ["17.40", "20.00", f"<pre>{BEGINS}<br>=1&lt;b&gt;<br>x<br>{ENDS}</pre>"]
    assert (bo[3], di[3], ed[3]) == ("", "10.00", "10.00")
    for words in ("no row: Fay.", "no submission: =Cy.", "yourself: Bo Kim."):
        assert words in said


def test_canvas(tmp_path):
    text, said = fill(
        tmp_path, CANVAS, [record("leeann", "1", 50), record("kimbo", "2", 9)], "Kata"
    )
    assert (text, said) == (
        CANVAS.replace("A;;9", "A;1,25;9"),
        "These rows are excused: Kim, Bo.",
    )


def test_a_worksheet_in_another_language_needs_only_its_column(tmp_path):
    text = 'ID,Name,Bewertung,Bestwertung\nTeilnehmer/in1,Ann,,"10,00"\n'
    assert 'Ann,"5,00"' in fill(tmp_path, text, [record("Ann", "1", 50)], "Bewertung")[0]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (CANVAS, "--column"),
        ("", "Use --output"),
        ("a,b\nx,y\n", "neither"),
        (MOODLE.replace("20.00", "Good"), "no maximum"),
        (MOODLE.replace("20.00", "0.00"), "no maximum above 0"),
        (MOODLE.replace("Seen", "Seen,twice"), "more cells"),
    ],
)
def test_a_roster_that_cannot_be_filled_in_says_why(tmp_path, text, words):
    with pytest.raises(BadRoster, match=words):
        fill(tmp_path, text, [])


ROWS = [
    "1,Ann Lee,Lab 1 Team 2",
    "2,Bo O'Neil,Mon 10:00",
    "3,Cy,R&D",
    "4,Di,Default group",
    "5,Ed,a:b",
    "6,Fay,ab",
    "7,Gus,Who? Me*",
]
HEADERS = {
    "Grade": "Identifier,Full name,Group,Grade,Maximum Grade\n",
    "Note": "Identifiant,Nom complet,Groupe,Note,Note maximale\n",
}


@pytest.mark.parametrize("column", HEADERS)
@pytest.mark.parametrize(
    ("folder", "marked"),
    [
        ("Ann Lee_1", ["Ann Lee"]),
        ("Bo ONeil_2", ["Bo O'Neil"]),
        ("Participant_2", ["Bo O'Neil"]),
        ("Ann Lee_2", []),
        ("Lab 1 Team 2_3", ["Ann Lee"]),
        ("Lab 2 Team 1_1", []),
        ("Mon 1000_1", ["Bo O'Neil"]),
        ("Ramp;D_9", ["Cy"]),
        ("Default group", ["Di"]),
        ("ab_7", []),
        ("R&D-Cy_3", ["Cy"]),
        ("R&D-Cy_4", []),
        ("Who_ Me__8", ["Gus"]),
    ],
)
def test_a_mark_goes_to_a_row_only_by_exact_identity(tmp_path, column, folder, marked):
    text = HEADERS[column] + "".join(f"Participant {row},,10\n" for row in ROWS)
    student, student_id, _ = sender_of(ClassEntry(Path(f"{folder}_assignsubmission_file"), ""))
    upload, said = fill(tmp_path, text, [record(student, student_id, 50)], column)
    assert [row[1] for row in csv.reader(upload.splitlines()) if row[3] == "5.00"] == marked
    assert ("have no row" in said) == (not marked)


@pytest.mark.parametrize(("folder", "grade"), [("Bo Kim", "10.00"), ("2", "10.00"), ("Kim Bo", "")])
def test_a_plain_folder_needs_the_very_name_or_the_id(tmp_path, folder, grade):
    assert f"Bo Kim,,{grade},20" in fill(tmp_path, MOODLE, [record(folder, None, 50)])[0]


@pytest.mark.parametrize(
    ("name", "sender"),
    [
        ("कुमारअमित_11_901_kata.py", ("कुमारअमित", "11", "kata.py")),
        ("team_1_55_901_kata.py", ("team_1", "55", "kata.py")),
        ("team_1_LATE_55_901_kata-2.py", ("team_1", "55", "kata.py")),
        ("lee_11_901_2_kata.py", ("lee", "11", "2_kata.py")),
        ("lee_11_901_kata-123e4567-e89b-42d3-a456-426614174000.py", ("lee", "11", "kata.py")),
    ],
)
def test_the_names_that_canvas_gives(name, sender):
    assert sender_of(ClassEntry(Path(name), "")) == sender


def test_nothing_of_the_teachers_is_lost_in_silence(tmp_path):
    once, said = fill(tmp_path, MOODLE, [record("=Cy", "3", 50)])
    assert f"10.00,20.00,Seen<pre>{BEGINS}<br>Right." in once and "=Cy (was 7.00)" in said
    assert fill(tmp_path, once, [record("=Cy", "3", 50)])[0] == MOODLE.replace(CY, "")
    kept, said = fill(tmp_path, MOODLE, [record("=Cy", "3", 50)], keep=True)
    assert kept == MOODLE.replace(CY, "") and "differs: =Cy (has 7.00, and not 10.00)." in said
    same, said = fill(tmp_path, MOODLE, [record("=Cy", "3", None) | {"is_stopped": True}])
    assert same == MOODLE.replace(CY, "") and "the marking was stopped: =Cy." in said


def test_no_text_of_a_student_spoils_the_upload(tmp_path):
    online_text = '"' + "a" * 200_000 + '\\"", b\\"'
    text = f"Identifier,Grade,Maximum Grade,Online text,Feedback comments\nP 1,,10,{online_text},\n"
    upload = fill(tmp_path, text, [record("Ann", "1", 50, 'print("\\"a\\\\", b")')])[0]
    assert '\\"' not in upload and "5.00" in upload and "a" * 200_000 in upload


def test_a_new_report_replaces_one_that_has_lost_its_tags(tmp_path):
    once = fill(tmp_path, MOODLE, [record("=Cy", "3", 50, f"Old {ENDS} words")])[0]
    exported = re.sub("<.*?>", "", once).replace(f"{ENDS}\r", f"{ENDS} Later\r")
    twice = fill(tmp_path, exported, [record("=Cy", "3", 90, "New")])[0]
    assert f"Seen Later<pre>{BEGINS}<br>New<br>{ENDS}</pre>" in twice and "words" not in twice


def test_what_can_be_read_in_two_ways_gets_no_mark(tmp_path):
    markers = "ID,Name,Bewerter,Note,Max,Kommentar\nT1,Ann,Eva Roth,,10,\nT2,Bo,Eva Roth,,10,\n"
    assert fill(tmp_path, markers, [record("Eva Roth", "9", 50)], "Note")[0] == markers
    assert (
        BEGINS in fill(tmp_path, markers, [record("Bo", "2", 50)], "Note", feedback="kommentar")[0]
    )
    canvas = (
        "Student,ID,SIS User ID,Section,A (1)\nPoints Possible,,,,10\nAnn,11,12,S,\nZoë,12,7,S,\n"
    )
    assert fill(tmp_path, canvas, [record("12", None, 50)])[0] == canvas  # With no byte-order mark.


def test_a_failure_in_a_guessed_notation_has_its_report_and_no_mark(tmp_path):
    upload, said = fill(tmp_path, MOODLE, [record("Bo Kim", "2", 47) | {"rests_on_a_guess": True}])
    assert (
        f"Bo Kim,,,20.00,<pre>{BEGINS}" in upload and "guess, so look at them yourself: Bo" in said
    )
