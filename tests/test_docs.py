"""Every example in the README, the manual and the help is run."""

import ast
import doctest
import inspect
import json
import re
import runpy
import shlex
import subprocess
import sys

import pytest

from bowling import BowlingGame
from bowling.cli.arguments import EXAMPLES, read_arguments
from bowling.core.frames import split
from tests.helpers import BOWLING, ROLLS, ROOT, posix_only

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PROGRAMS = f"""
bowling() {{ {shlex.join(BOWLING)} "$@"; }}
python() {{ {shlex.quote(sys.executable)} "$@"; }}
"""


def blocks(page, kind):
    return re.findall(rf"^```{kind}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


def pages_with(kind):
    pages = [page for page in PAGES if blocks(page, kind)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pages_with("pycon")
def test_python_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = "\n".join(blocks(page, "pycon"))
    examples = doctest.DocTestParser().get_doctest(text, {"__name__": "page"}, page.name, None, 0)
    assert doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(examples).failed == 0


@posix_only
@pages_with("console")
def test_shell_examples(page, tmp_path):
    """Where an example shows a file with `cat`, that file is made for the commands after it."""
    for example in re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.M)[1:]:
        command, _, output = example.partition("\n")
        if command.startswith("cat "):
            (tmp_path / command.removeprefix("cat ")).write_text(output)
            continue
        script = f"{PROGRAMS} {{ {command}; }} 2>&1"
        done = subprocess.run(["sh", "-c", script], cwd=tmp_path, capture_output=True, text=True)
        assert done.stdout.rstrip() == output.rstrip()


@posix_only
def test_the_autograder_writes_results_for_an_upload_with_a_stray_file(tmp_path):
    for folder in ("source", "submission", "results"):
        (tmp_path / folder).mkdir()
    (tmp_path / "source/rules.py").write_text("from bowling import Rules\nRULES = Rules(frames=2)")
    (tmp_path / "submission/kata.py").write_text("def score(rolls): return sum(rolls)")
    (tmp_path / "submission/essay.pdf").touch()
    _, script = blocks(ROOT / "docs" / "marking.md", "sh")
    script = script.replace("cd /autograder", "").replace("venv/bin/", "")
    subprocess.run(["sh", "-c", PROGRAMS + script], cwd=tmp_path, check=True)
    assert 0 < json.loads((tmp_path / "results/results.json").read_text())["score"] < 100


@pytest.mark.parametrize("command", EXAMPLES)
def test_the_examples_in_the_help_are_calls_that_it_takes(command):
    for example in EXAMPLES[command]:
        assert read_arguments(shlex.split(example)[1:]).verb == command


def test_the_typed_sample_runs():
    runpy.run_path(ROOT / "tests" / "typed_sample.py")


def test_the_readme_shows_the_real_recursion():
    (shown,) = ast.parse(*blocks(ROOT / "README.md", "python")).body
    (real,) = ast.parse(inspect.getsource(split)).body
    assert ast.unparse(shown.body) == ast.unparse(real.body[1:])  # But for its docstring.


def test_the_picture_is_made_by_the_product():
    assert (ROOT / "docs" / "card.svg").read_text() == BowlingGame(ROLLS).scorecard_svg()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        text = (page.parent / (target or page.name)).read_text(encoding="utf-8")
        titles = re.findall(r"^#+ (.*)", text, re.MULTILINE)
        assert anchor in [
            "",
            *(re.sub(r"[^\w -]", "", one.lower()).replace(" ", "-") for one in titles),
        ]
