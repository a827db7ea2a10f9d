import pytest

from tests.helpers import LINE, bowling, python


@pytest.mark.parametrize(
    ("words", "total"),
    [
        ([LINE], 167),
        (LINE.split(), 167),
        (["--"] * 10, 0),
        (["-" * 20], 0),
        (["-f", "-5", "-/", *["--"] * 7], 15),
    ],
)
def test_it_prints_just_the_number(words, total):
    assert bowling("score", *words) == (0, f"{total}\n", "")


def test_a_bad_game_is_status_1_with_a_caret():
    status, out, err = bowling("score", "X", "56")
    assert (status, out) == (1, "")
    assert err.endswith("  X 56\n     ^\n")


def test_a_game_in_progress_gets_its_total_and_its_best():
    status, _, err = bowling("score", "9-")
    assert status == 1
    assert "so far is 9, and the best still possible is 279" in err


@pytest.mark.parametrize("words", [[], ["score"], ["score", "--nonsense", "X"], ["bowl"]])
def test_a_wrong_call_is_status_2(words):
    status, out, err = bowling(*words)
    assert (status, out) == (2, "")
    assert "usage:" in err


def test_help_and_version():
    assert f'bowling score "{LINE}"' in bowling("--help")[1]
    assert "examples:" in bowling("score", "-h")[1]
    assert bowling("--version")[1].startswith("bowling 0.")


def test_it_imports_only_what_it_uses():
    code = f"import sys, bowling.cli; bowling.cli.main(['score', '{LINE}']); print(*sys.modules)"
    loaded = set(python(code).stdout.split())
    parts = ("testing", "learn", "explore", "sheets", "play", "show")
    ours = {f"bowling.{name}" for name in parts}
    assert "167" in loaded
    assert not loaded & {*ours, "wcwidth", "tqdm", "hypothesis", "csv", "importlib.metadata"}


@pytest.mark.parametrize(
    ("rules", "line", "total"),
    [
        ("ten-pin", LINE, 167),
        ("Candlepin", "33X " * 10, 100),
        ("no_tap", "9 " * 12, 300),
        ("pins=9,frames=2", "X X X X", 54),
        ("pins=9 frames=2", "X X X X", 54),
        ("current-frame, frames=1", "7/", 17),
        ("house.py", "-- " * 10, 70),
    ],
)
def test_rules_by_name_by_fields_and_from_a_file(tmp_path, rules, line, total):
    (tmp_path / "house.py").write_text("import bowling\nRULES = bowling.Rules(earns=lambda f: 7)")
    assert bowling("score", "--rules", rules, line, cwd=tmp_path) == (0, f"{total}\n", "")


def test_rules_for_a_file():
    out = bowling("score", "--rules=frames=1", "--file", "-", "--format=csv", stdin="Ann: XXX")[1]
    assert out.splitlines()[1] == "1,Ann,30,"


@pytest.mark.parametrize(
    ("rules", "code", "reason"),
    [
        ("nine-pin", "", "There are no rules called 'nine-pin'. Give ten-pin, duckpin"),
        ("", "", "There are no rules called"),
        ("pin=9", "", "Rules have no field 'pin'"),
        ("pins=nine", "", "pins must be a whole number from 1 to 20, not 'nine'"),
        ("pins=9,pins=8", "", "pins is given twice"),
        ("gone.py", "", "There is no file gone.py"),
        ("house.py", "", "must define RULES"),
        ("house.py", "RULES = 7", "7 is not a set of rules"),
        ("house.py", "\nRULES = Rules()", "house.py, line 2: NameError"),
        ("house.py", "RULES = (", "SyntaxError"),
    ],
)
def test_rules_that_cannot_be_used(tmp_path, rules, code, reason):
    (tmp_path / "house.py").write_text(code)
    status, out, err = bowling("score", "--rules", rules, "X", cwd=tmp_path)
    assert (status, out) == (2, "")
    assert reason in err
