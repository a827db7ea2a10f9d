"""The notebooks. Their one source is `notebooks/`, which a wheel carries inside this folder."""

import json
from pathlib import Path
from string import ascii_lowercase

INSTALLED = Path(__file__).with_name("notebooks")
IN_A_CLONE = Path(__file__).parents[2] / "notebooks"


def notebooks(with_solutions: bool = True) -> dict[str, str]:
    """The text of each notebook by its file name, in the order of the course."""
    folder = INSTALLED if INSTALLED.is_dir() else IN_A_CLONE
    paths = sorted(folder.glob("[0-9]*-*.ipynb"), key=place_in_the_course)
    texts = {path.name: path.read_text(encoding="utf-8") for path in paths}
    return texts if with_solutions else {name: unsolved(text) for name, text in texts.items()}


def place_in_the_course(path: Path) -> tuple[int, str]:
    """2 comes before 2a, and that before 10."""
    number = path.name.split("-")[0]
    return int(number.rstrip(ascii_lowercase)), number


def unsolved(text: str) -> str:
    notebook = json.loads(text)
    notebook["cells"] = [
        cell for cell in notebook["cells"] if "solution" not in cell["metadata"].get("tags", ())
    ]
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"
