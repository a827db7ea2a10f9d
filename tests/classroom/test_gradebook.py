"""The records of a class, in each format."""

import csv
import json
from xml.etree import ElementTree

from bowling.classroom.gradebook import as_csv, as_gradescope, as_junit, as_text, summary
from bowling.classroom.jobs import CHECK


def record(submission, status, mark=None, **others):
    facts = {"submission": submission, "status": status, "mark": mark, "message": "Said."}
    return {**dict.fromkeys(CHECK.fields), **facts, **others}


RECORDS = [
    record("Zoë.py", "pass", 100),
    record(
        "＝1+1\x1b[2J", "fail", 40, mistake="nine frames", report="<b>\x00&\nCard", rolls=[1, 2]
    ),
    record("c.py", "fail", 70, mistake="nine frames"),
    record("d.py", "fail", 90, when="Wrong only when frame 4 is a spare."),
    record("e.py", "error"),
]


def test_csv_opens_rightly_in_excel_and_runs_no_formula():
    data = as_csv(RECORDS, CHECK)
    header, zoe, formula, *_, error = csv.reader(data.decode("utf-8-sig").splitlines())
    assert data.startswith(b"\xef\xbb\xbf")
    assert header[7:] == [
        "note",
        "mark",
        "when",
        "called_as",
        "left_out",
        "line",
        "file",
        "student",
        "student_id",
        "style",
    ]
    assert (zoe[0], formula[0], formula[3], error[8]) == ("Zoë.py", "'＝1+1", "1 2", "")
    assert as_csv(RECORDS[2:], CHECK).startswith(b"submission,")


def test_junit():
    suites = ElementTree.fromstring(as_junit(RECORDS, CHECK))
    counts = [(suite.get("failures"), suite.get("errors")) for suite in suites]
    assert counts == [("0", "0"), ("1", "0"), ("1", "0"), ("1", "0"), ("0", "1")]
    assert [one.get("value") for one in suites.iter("property")] == ["100", "40", "70", "90"]
    assert next(suites.iter("failure")).text == "<b>&\nCard"
    assert [part.tag for part in suites[0]] == [
        "properties",
        "testcase",
        "system-out",
        "system-err",
    ]


def test_gradescope():
    results = json.loads(as_gradescope(RECORDS[2:3], CHECK))
    assert (results["score"], results["tests"][0]["max_score"]) == (70, 100)
    assert results["tests"][0]["output"] == "c.py: fail\nSaid.\n"


def test_the_summary():
    assert summary(RECORDS, CHECK).splitlines() == [
        "The class: 3 fail, 1 pass, 1 error.",
        "The mean of 4 marks is 75.",
        "Commonest mistakes:",
        "    2  nine frames",
    ]


def test_a_pass_on_part_of_the_games_says_so_in_every_format():
    partly = [record("a.py", "pass", 100, left_out="Only 5 were tried.", message="Right.")]
    assert "Only 5 were tried." in as_csv(partly, CHECK).decode()
    assert 'name="left_out" value="Only 5' in as_junit(partly, CHECK).decode()
    for text in (as_text(partly[0]), as_gradescope(partly, CHECK).decode(), summary(partly, CHECK)):
        assert "pass on part of the games" in text


def test_junit_tests_are_told_apart_by_student():
    exercises = [{"name": "misses", "mark": 100, "feedback": "Right."}]
    both = [record("a", "pass", student="Bo", student_id=n, exercises=exercises) for n in "12"]
    cases = ElementTree.fromstring(as_junit(both, CHECK)).iter("testcase")
    assert [(one.get("classname"), one.get("name")) for one in cases] == [
        ("Bo 1", "misses"),
        ("Bo 2", "misses"),
    ]
