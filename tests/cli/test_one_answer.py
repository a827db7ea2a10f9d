"""A hand-in gets a mark only if it has one answer. Of several, none is chosen."""

import json
import sys

import pytest

from tests.helpers import bowling

RIGHT = """def score(rolls, left=3):
    size = 1 if rolls[0] == 10 else 2
    points = sum(rolls[: 3 if sum(rolls[:size]) == 10 else 2])
    return points + (score(rolls[size:], left - 1) if left > 1 else 0)
"""
WRONG = "def score(rolls):\n    return sum(rolls)\n"
SCRIPT = "print(sum(map(int, input().split())))\n"
STARTERS = ["return 0", "pass", "raise NotImplementedError('Write me')", '"""Yours."""\n    ...']
ANN = "Ann_1_assignsubmission_file"
ROSTER = "Identifier,Full name,Grade,Maximum Grade,Feedback comments\nParticipant 1,Ann,,10,\n"


def called(name, code):
    return code.replace("score(", f"{name}(")


@pytest.fixture
def check(tmp_path):
    def records(files, *words, verb="check"):
        for name, text in files.items():
            (tmp_path / "c" / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "c" / name).write_text(text)
        out = bowling(verb, "--rules=frames=3", "--format=json", *words or "c", cwd=tmp_path)[1]
        return [json.loads(line) for line in out.splitlines()]

    return records


def marks(records):
    return [record["mark"] for record in records]


def test_a_class_one_folder_deeper_is_listed_and_the_advice_works(check):
    own = "from part import add\ndef score(rolls): return add(rolls)"
    files = {"week/ann/kata.py": own, "week/ann/part.py": called("_add", RIGHT) + "add = _add"}
    files |= {"week/bo/kata.py": own, "week/bo/part.py": called("add", WRONG)}
    (record,) = check(files)
    assert (record["status"], record["mark"]) == ("error", None)
    assert "week/ann/kata.py:score: pass, 100" in record["message"]
    assert "week/bo/kata.py:score: fail, 40" in record["message"]
    advice = record["message"].split()[-1]
    assert marks(check({}, advice)) == [100, 40]
    assert advice in check({}, "--entry", "kata.py:score", "c")[0]["message"]


def test_each_section_is_several_answers_even_if_all_are_right(check):
    files = {"one/ann.py": RIGHT, "one/bo.py": RIGHT, "two/cy.py": RIGHT, "two/di.py": SCRIPT}
    assert marks(check(files)) == [None, None]


def test_scripts_of_one_name_are_two_answers(check):
    assert marks(check({"w/ann/main.py": SCRIPT, "w/bo/main.py": SCRIPT})) == [None]


def test_a_named_student_needs_one_mark_for_all_their_answers(check):
    files = {f"{ANN}/kata.py": WRONG, f"{ANN}/example.py": RIGHT}
    files |= {f"Bo_2_assignsubmission_file/{name}": RIGHT for name in ("a.py", "b.py")}
    ann, bo = check(files)
    assert (marks([ann, bo]), "--entry example.py:score" in ann["message"]) == ([None, 100], True)
    assert marks(check({}, "--entry", "kata.py:score", "c")) == [40, None]


def test_what_is_one_answer(check):
    uses = "from kata import score\ndef main(): print(score([0] * 6))\n"
    students = {
        "a": {"kata.py": RIGHT, "main.py": uses, "demo.py": uses},
        "b": {"kata.py": RIGHT, "run.py": "import kata\nprint(kata.score(eval(input())))"},
        "c": {"kata.py": RIGHT, "plot.py": "def draw(a, b): print(a, b)"},
        "d": {"kata.py": "import two\n" + RIGHT, "two.py": "import kata\n" + WRONG},
        **{
            f"starter {number}": {
                "kata.py": f"def score(rolls):\n    {body}",
                "mine.py": called("total", RIGHT),
            }
            for number, body in enumerate(STARTERS)
        },
    }
    records = check({f"{who}/{n}": text for who in students for n, text in students[who].items()})
    assert [(one["mark"], one["rests_on_a_guess"]) for one in records] == [(100, False)] * 8


def test_what_is_not_a_starter(check):
    attempts = [
        "def score(rolls): return totl",
        "def score(rolls): sum(rolls)",
        "def score(rolls)\n    return 1",
        "def score(card): return card['frames']",
        "import bowling\ndef score(rolls): return bowling.score(rolls).value_or(0)",
    ]
    files = {f"{n}/kata.py": text for n, text in enumerate(attempts)}
    for record in check(files | {f"{n}/example.py": RIGHT for n in range(len(attempts))}):
        assert record["mark"] is None or record["rests_on_a_guess"], record
        assert "kata.py" in f"{record['message']} {record['note']}"


def test_within_a_file(check):
    card = "class Card:\n    def __init__(self, rolls): self.rolls = rolls\n"
    card += "    def new(self): return _add(self.rolls)\n"
    card += "    def old(self): return min(30, _add(self.rolls))\n"
    draft = "def old_try(rolls): return min(30, bowl(rolls))"
    two, drafted, named, methods = check(
        {
            "a.py": called("first", WRONG) + called("second", RIGHT),
            "b.py": called("bowl", RIGHT) + draft,
            "c.py": RIGHT + called("old", WRONG),
            "d.py": called("_add", RIGHT) + card,
        }
    )
    assert (two["mark"], "a.py:first: fail, 40" in two["message"]) == (None, True)
    assert (drafted["rests_on_a_guess"], "Note: bowl " in drafted["report"]) == (True, True)
    assert (named["mark"], named["rests_on_a_guess"]) == (100, False)
    assert (methods["rests_on_a_guess"], "Card.old" in methods["note"]) == (True, True)
    assert not check({}, "c/b.py:old_try")[0]["rests_on_a_guess"]


def test_a_draft_in_another_file_puts_no_mark_in_a_roster(check, tmp_path):
    draft = "import kata\ndef score(rolls): return min(30, kata.score(rolls))"
    (record,) = check({f"{ANN}/kata.py": RIGHT, f"{ANN}/old.py": draft})
    assert "kata.score" in record["report"]
    (tmp_path / "a.csv").write_text(ROSTER)
    _, out, said = bowling("check", "--rules=frames=3", "--roster=a.csv", "c", cwd=tmp_path)
    assert "Ann,,10" in out and "look at them yourself: Ann" in said


def test_the_tests_of_two_students_are_not_pooled(check):
    test = "from kata import score\ndef test(): assert score({}) == {}\n"
    files = {"w/ann/tests/test_a.py": test.format([5, 5, 3, 0, 0, 0], 16), "w/ann/kata.py": RIGHT}
    files |= {"w/bo/test_b.py": test.format([10, 3, 4, 0, 0], 24), "w/bo/kata.py": RIGHT}
    (record,) = check(files, verb="grade")
    assert (record["mark"], "w/bo: fail" in record["message"]) == (None, True)


MISSES = "def misses(rolls):\n    return (rolls[0] == 0) + misses(rolls[1:]) if rolls else 0"


def notebook(name, *cells):
    cells = ["from bowling.course import check", *cells, f"check({name})"]
    return json.dumps({"cells": [{"cell_type": "code", "source": [cell]} for cell in cells]})


SOLVED = notebook("misses", MISSES)
BLANK = notebook("misses", "def misses(rolls):\n    return ...")
FOLDS = notebook("strikes", "def strikes(frames):\n    return ...")


def test_handing_in_fewer_notebooks_earns_no_more(check):
    ann, bo = check({"ann/a.ipynb": SOLVED, "bo/a.ipynb": SOLVED, "bo/b.ipynb": FOLDS})
    assert (marks([ann, bo]), "--notebooks" in ann["message"]) == ([None, None], True)
    assert (ann["notebooks"], bo["notebooks"]) == ({"2": 25}, {"2": 25, "3": 0})
    assert marks(check({}, "--notebooks", "2", "c")) == [25, 25]
    ann, bo = check({}, "--notebooks", "2,3", "c")
    assert ann["mark"] == bo["mark"] == round(100 / len(bo["exercises"]))
    assert check({}, "--notebooks", "2,99", "c") == []


def test_two_copies_of_a_notebook_are_two_answers_unless_one_is_blank(check):
    wrong = notebook("misses", "def misses(rolls):\n    return 7")
    files = {"ann/a.ipynb": BLANK, "ann/b.ipynb": SOLVED, "bo/a.ipynb": wrong, "bo/b.ipynb": SOLVED}
    ann, bo = check(files)
    assert (marks([ann, bo]), "b.ipynb: fail, 25" in bo["message"]) == ([25, None], True)


def test_a_notebook_from_a_newer_python(check):
    hinted = MISSES.replace("(rolls):", "(rolls: Rolls) -> Count:")
    cells = [hinted, "@cache\n" + MISSES, MISSES.replace("(rolls):", "(rolls)")]
    cells += [MISSES.replace("misses(rolls):", "misses[T](rolls):"), f"{MISSES}\nf'{{'a'}}'"]
    cells += [
        "import itertools\n" + MISSES.replace("rolls[0]", "next(itertools.batched(rolls, 1))[0]")
    ]
    records = check({f"{n}.ipynb": notebook("misses", cell) for n, cell in enumerate(cells)})
    newer = 25 if sys.version_info >= (3, 12) else None
    assert marks(records) == [25, 0, 0, newer, newer, newer]
    assert "NameError: name 'cache'" in records[1]["report"]
    assert newer or "Python 3.12" in records[3]["message"]


def test_a_wrong_scorer_that_pads_its_strikes_is_given_padded_strikes(check):
    code = """def score(frames):
    total = 0
    for at, frame in enumerate(frames):
        total += frame[0] + frame[1] + sum(frame[2:])
        if at < 2 and frame[0] + frame[1] == 10:
            total += frames[at + 1][0]
    return total
"""
    (record,) = check({"kata.py": code})
    assert "[[10, 0]" in record["called_as"] and "IndexError" not in record["report"]


def test_a_draft_that_cannot_be_marked_does_not_cost_the_right_file_its_mark(check):
    ours = "import bowling\ndef expected(rolls):\n"
    ours += "    return bowling.score(rolls, rules=bowling.Rules(frames=3)).unwrap()\n"
    missing = "import nowhere\ndef score(rolls): return nowhere.sum(rolls)"
    drafts = [missing, ours, "import kata\n" + ours, "def score(:"]
    files = {f"{n}/a_draft.py": text for n, text in enumerate(drafts)}
    records = check(files | {f"{n}/kata.py": called("total", RIGHT) for n in range(4)})
    assert [(one["status"], one["file"][-7:]) for one in records] == [("pass", "kata.py")] * 4
