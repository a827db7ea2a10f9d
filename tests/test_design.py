"""The shape that docs/design.md promises."""

import ast

import pytest

from tests.helpers import ROOT

PACKAGE = ROOT / "bowling"
CORE = sorted((PACKAGE / "core").glob("*.py"))
LAYERS = [  # Each may import its own layer and those before it.
    "errors",
    "core",
    "notation",
    "show sheets",
    "play",
    "testing learn explore",
    "cli __init__ __main__",
]
LAYER_OF = {name: n for n, names in enumerate(LAYERS) for name in names.split()}


def nodes(path):
    return list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))


def test_imports_point_one_way():
    for path in PACKAGE.rglob("*.py"):
        own = LAYER_OF[path.relative_to(PACKAGE).parts[0].removesuffix(".py")]
        for node in nodes(path):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("bowling."):
                assert LAYER_OF[node.module.split(".")[1]] <= own, (path, node.module)


@pytest.mark.parametrize("path", CORE, ids=lambda path: path.name)
def test_the_core_has_no_loop_no_reassignment_and_no_exception(path):
    banned = (ast.For, ast.While, ast.Raise, ast.Try, ast.AugAssign, ast.Global, ast.Nonlocal)
    assert not [node for node in nodes(path) if isinstance(node, banned)]


def test_the_core_is_under_150_lines():
    def code_lines(path):
        docstrings = [node for node in nodes(path) if isinstance(node, ast.Expr)]
        prose = {n for node in docstrings for n in range(node.lineno, node.end_lineno + 1)}
        lines = enumerate(path.read_text(encoding="utf-8").splitlines(), start=1)
        return sum(1 for n, line in lines if line.strip() and n not in prose)

    assert sum(map(code_lines, CORE)) < 150
