import re
from itertools import dropwhile, pairwise

import pytest
from nbformat.v4 import new_code_cell, new_notebook

from tests.course.lessons import SOLUTION
from tests.course.running import FOLDER, NOTEBOOKS, read, run, tagged
from tests.helpers import LINE

each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


def shown(cell):
    """A cell's outputs, less what depends on the machine.

    Of a picture only its presence counts, since fonts differ. In a cell tagged "search", the game
    that Hypothesis shrinks to may differ between its versions.
    """
    outputs = [one.get("data") or {"text/plain": one.text} for one in cell.get("outputs", ())]
    if tagged(cell, "search"):
        return [re.sub(r"\(.*\)", "", data["text/plain"]) for data in outputs]
    return [{**data, "image/png": "image/png" in data} for data in outputs]


def said(cell):
    return cell.outputs[-1].data["text/plain"]


def test_each_notebook_leads_to_the_next():
    assert len(NOTEBOOKS) == 18
    for path, following in pairwise(NOTEBOOKS):
        assert f"]({following.name})" in read(path).cells[-1].source


@each_notebook
def test_run_all_works_with_nothing_beside_it_and_gives_the_saved_outputs(path, tmp_path):
    saved, fresh = read(path).cells, run(read(path), tmp_path).cells
    for before, cell in zip(saved, fresh, strict=True):
        assert shown(before) == shown(cell), "Stale. Run: python -m tests.course.running"
        assert not tagged(cell, "exercise") or said(cell).startswith("Not attempted.")
        assert all(one.get("name") != "stderr" for one in cell.get("outputs", ()))


@each_notebook
def test_every_solution_is_tagged_and_every_link_leads_to_a_notebook(path):
    for cell in read(path).cells:
        assert ("<details>" in cell.source) == tagged(cell, "solution")
        assert all(
            (path.parent / one).exists()
            for one in re.findall(r"\w\]\((.*?)\)", cell.source)
            if cell.cell_type == "markdown"
        )


@pytest.mark.parametrize("word", ["return", "assert"])
def test_the_table_of_what_survives_is_what_a_solved_notebook_finds(capsys, word):
    cells, names = read(FOLDER / "7-changing-the-rules.ipynb").cells, {}
    for cell in cells:
        if cell.cell_type == "code":
            solution = SOLUTION["never_waits"].replace("return", word)
            code = solution if "def never_waits" in cell.source else cell.source
            exec(code.replace("%load_ext bowling", ""), names)
    found = ["yes" if "survives" in line else "no" for line in capsys.readouterr().out.splitlines()]
    assert found == re.findall(r"\| (yes|no)\b", "".join(cell.source for cell in cells))
    names["survives"](lambda rules, rolls: None)
    assert "survives" not in capsys.readouterr().out


def test_in_a_kernel_a_class_has_its_source_and_an_endless_loop_is_stopped(tmp_path):
    kind = "@dataclass\nclass Duel:\n    left: str"
    cells = [
        "%load_ext bowling\nfrom dataclasses import dataclass\nfrom bowling.learn import source",
        "class Duel:\n    pass",
        f"x = 1\n\n{kind}\n\ny = 2",
        "source(Duel)",
        "from bowling.course import check\ndef misses(rolls):\n    while True: pass\ncheck(misses)",
    ]
    *_, shown_class, endless = run(new_notebook(cells=[*map(new_code_cell, cells)]), tmp_path).cells
    assert said(shown_class) == kind
    assert said(endless).endswith("never ends?\nLine 3, in misses: while True: pass")


@pytest.mark.parametrize(
    "rows",
    [
        ["Name,Game 1,Game 2", "Ann,150,160", "Bo,120,130"],
        [f"Ann: {LINE}", f"Ann: {LINE}"],
        [LINE, "9-" * 10],
        ["9-" * 10],
        [f"Ann: {LINE}", f"Bo: {'9-' * 10}", "Cy: X 56"],
        ["Cy: X 56"],
    ],
)
def test_the_league_of_notebook_6_runs_to_its_end_on_a_real_sheet(rows):
    cells = [
        one.source for one in read(FOLDER / "6-every-game.ipynb").cells if one.cell_type == "code"
    ]
    names = {"sheet": rows}
    exec(cells[0].replace("%load_ext bowling", "from returns.result import Failure"), names)
    for source in dropwhile(lambda source: "def or_stop" not in source, cells):
        exec(source, names)
    odds = names["duel"](names["league"].set_index("name")["handicap"])
    assert ("needs two" in str(odds)) == (len(names["names"]) < 2) != ("Success" in str(odds))
