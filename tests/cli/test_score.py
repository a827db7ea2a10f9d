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
