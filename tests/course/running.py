"""Run notebooks. `python -m tests.course.running` saves fresh outputs in all of them."""

import os

import nbformat
from nbclient import NotebookClient

from tests.helpers import ROOT

FOLDER = ROOT / "notebooks"
NOTEBOOKS = sorted(FOLDER.glob("*.ipynb"))


def read(path):
    return nbformat.read(path, as_version=4)


def tagged(cell, tag):
    return tag in cell.metadata.get("tags", ())


def run(notebook):
    """Execute it in place. A cell tagged "live" holds a widget, which cannot be saved."""
    env = {name: value for name, value in os.environ.items() if name != "MPLBACKEND"}
    NotebookClient(
        notebook,
        timeout=300,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": FOLDER}},
    ).execute(env=env)
    notebook.metadata.language_info = {"name": "python"}
    for cell in notebook.cells:
        if tagged(cell, "live"):
            cell.outputs = []
    return notebook


if __name__ == "__main__":
    for path in NOTEBOOKS:
        nbformat.write(run(read(path)), path)
