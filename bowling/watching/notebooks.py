"""The code cells of a saved notebook, as Python. Reading them runs nothing."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace
from typing import Any

# These only measure or hide what the code after them does, so we run that code without them.
ONLY_MEASURES = re.compile(r"\A\s*?%%(?:time|capture|prun)\b.*|(?<=^)(\s*)%time +", re.MULTILINE)


def read_cells(text: str | bytes) -> list[str]:
    """The code cells as they were typed. Raises `ValueError` if this is no notebook."""
    try:
        cells = json.loads(text)["cells"]
        return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (ValueError, LookupError, TypeError):
        raise ValueError("this is not a notebook") from None


def code_cells(text: str) -> list[str]:
    """The same, but a text that is no notebook has none."""
    with suppress(ValueError):
        return read_cells(text.removeprefix("\ufeff"))
    return []


def as_python(cell: str) -> str:
    """What IPython makes of a cell. Each line keeps its number, as far as it can."""
    from IPython.core.inputtransformer2 import TransformerManager

    def blank_lines(text: str) -> str:
        return "\n" * text[: len(text) - len(text.lstrip())].count("\n")

    cell = ONLY_MEASURES.sub(lambda found: found[1] or blank_lines(found[0]), cell)
    transform: Callable[[], Any] = TransformerManager
    return blank_lines(cell) + str(transform().transform_cell(cell))


def ipython_names(namespace: dict[str, Any]) -> dict[str, Any]:
    """What IPython gives to a notebook. We install nothing, and run no command of the shell."""

    def nothing(*arguments: object, **keywords: object) -> None:
        return None

    def run_cell_magic(name: str, line: str, cell: str) -> None:
        if name in ("writefile", "file"):
            with Path(Path(line.split()[-1]).name).open("ab" if "-a " in line else "wb") as file:
                file.write(cell.encode())

    def run_line_magic(name: str, line: str) -> Any:
        if name == "time":
            return eval(line, namespace)
        if name == "run":
            exec(compile(Path(line).read_bytes(), line, "exec"), namespace)
        return None

    shell = SimpleNamespace(
        run_cell_magic=run_cell_magic,
        run_line_magic=run_line_magic,
        set_next_input=nothing,
        system=nothing,
        getoutput=nothing,
    )
    return {"get_ipython": lambda: shell, "display": nothing}
