import re
from itertools import chain, pairwise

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


def answers_to(cells):
    """For each exercise, a cell with a typical slip and a cell with the solution."""
    for cell, following in pairwise(cells):
        if tagged(cell, "exercise"):
            name = re.search(r"check\((\w+)\)$", cell.source)[1]
            solution = re.search(r"```python\n(.*)```", following.source, re.DOTALL)[1]
            answers = [solution.replace(*SLIPS[name]), solution]
            yield [new_code_cell(f"{answer}\ncheck({name})") for answer in answers]


@each_notebook
def test_run_all_works_with_fresh_outputs_and_then_solutions_pass_and_slips_do_not(path):
    """It is one test so that it needs one kernel."""
    saved, notebook = read(path).cells, read(path)
    tried = list(answers_to(saved))
    searches = [new_code_cell(cell.source) for cell in saved if "\nsurvives(" in cell.source]
    notebook.cells += [*chain(*tried), *searches]
    run(notebook)

    for before, fresh in zip(saved, notebook.cells, strict=False):
        assert shown(before) == shown(fresh), "Stale. Run: python -m tests.course.running"
        assert not tagged(fresh, "exercise") or said(fresh).startswith("Not attempted.")

    assert len(tried) >= 3
    for slip, solution in tried:
        assert re.match(r"Not yet\. .*\nHint: ", said(slip), re.DOTALL), slip.source
        assert said(solution).startswith("Right."), solution.source

    reports = (cell.outputs[0].text.splitlines() for cell in searches)
    table = [["yes" if "survives" in line else "no" for line in report] for report in reports]
    rows = (row for cell in saved for row in cell.source.split("\n"))
    claimed = [row for row in (re.findall(r"\| (yes|no)\b", row) for row in rows) if row]
    assert table == claimed[: len(table)]
    assert bool(table) == path.name.startswith("7")
