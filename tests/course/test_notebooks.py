import re
from itertools import pairwise

import pytest
from nbformat.v4 import new_code_cell

from tests.course.running import NOTEBOOKS, read, run, tagged
from tests.course.wrong_answers import SLIPS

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


def test_there_are_seven():
    assert len(NOTEBOOKS) == 7


@each_notebook
def test_run_all_works_and_the_saved_outputs_are_fresh(path):
    for saved, fresh in zip(read(path).cells, run(read(path)).cells, strict=True):
        assert shown(saved) == shown(fresh), "Stale. Run: python -m tests.course.running"
        assert not tagged(fresh, "exercise") or said(fresh).startswith("Not attempted.")


@each_notebook
def test_each_solution_passes_and_a_typical_slip_does_not(path):
    notebook, cells, tried = read(path), [], []
    for cell, following in pairwise(notebook.cells):
        if not tagged(cell, "exercise"):
            cells.append(cell)
            continue
        name = re.search(r"check\((\w+)\)$", cell.source)[1]
        solution = re.search(r"```python\n(.*)```", following.source, re.DOTALL)[1]
        answers = [solution.replace(*SLIPS[name]), solution]
        tried.append([new_code_cell(f"{answer}\ncheck({name})") for answer in answers])
        cells += tried[-1]
    notebook.cells = cells
    run(notebook)
    assert len(tried) >= 3
    for slip, solution in tried:
        assert re.match(r"Not yet\. .*\nHint: ", said(slip), re.DOTALL), slip.source
        assert said(solution).startswith("Right."), solution.source
    if path.name.startswith("7"):
        reports = [cell.outputs[0].text for cell in cells if "\nsurvives(" in cell.source]
        table = [
            ["yes" if "survives" in line else "no" for line in r.splitlines()] for r in reports
        ]
        claimed = [
            re.findall(r"\| (yes|no)\b", row) for cell in cells for row in cell.source.split("\n")
        ]
        assert table == [row for row in claimed if row][: len(table)]
