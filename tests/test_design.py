"""The shape that docs/design.md promises. Each check is also shown code that it must refuse."""

import ast
from graphlib import CycleError, TopologicalSorter

import pytest

from tests.helpers import ROOT, python

PACKAGE = ROOT / "bowling"
CORE = sorted((PACKAGE / "core").glob("*.py"))
ROOMS = [
    "errors",
    "core",
    "notation",
    "show",
    "play",
    "sheets",
    "explore",
    "watching",
    "testing",
    "marking",
    "learn",
    "course",
    "classroom",
    "cli",
]
MAY_IMPORT = {room: set(ROOMS[: n + 1]) for n, room in enumerate(ROOMS)}
MAY_IMPORT["watching"] = {"errors", "watching"}
MAY_IMPORT["sheets"] = {"errors", "core", "notation", "sheets"}

STATEMENTS = (ast.For, ast.While, ast.Raise, ast.Try, ast.Assert, ast.With, ast.Delete)
REBINDING = (ast.AugAssign, ast.Global, ast.Nonlocal)
MUTATORS = {
    name
    for changing, fixed in ((list, tuple), (set, frozenset), (dict, type(vars(int))))
    for name in set(dir(changing)) - set(dir(fixed)) - {"copy", "fromkeys"}
} | {"setattr", "delattr", "__setattr__", "__delattr__"}

KNOWS_TEN_PIN = (  # The catalogue of ten-pin mistakes, and ten-pin's own sheet layouts.
    *("testing/mistakes.py", "testing/textbook.py"),
    *("sheets/frame_rows.py", "sheets/header.py", "sheets/cells.py", "sheets/turns.py"),
)


def source(path):
    return path.read_text(encoding="utf-8")


def names_imported(code):
    """All that code imports, in any way of writing it and at any depth."""
    for node in ast.walk(ast.parse(code)):
        match node:
            case ast.Import(names):
                yield from (alias.name for alias in names)
            case ast.ImportFrom(module, names, level):
                yield "bowling" if level else module
                yield from (f"{module}.{alias.name}" for alias in names if not level)
            case ast.Call(ast.Name("import_module" | "__import__"), [ast.Constant(module), *_]):
                yield module


def rooms_imported(code):
    """The top level counts as "bowling"."""
    ours = (name for name in names_imported(code) if name.split(".")[0] == "bowling")
    return {name.split(".")[:2][-1] for name in ours}


def circle_among(modules):
    """Modules that import each other in a circle, or None."""
    imports = {name: set(names_imported(code)) & modules.keys() for name, code in modules.items()}
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        return error.args[1]
    return None


def impurities(code):
    """The lines that have a loop, an exception, or a change to something that exists.

    To fill in a new object is no change.
    """

    def is_impure(node):
        match node:
            case ast.Subscript(ctx=ast.Store()) | ast.Attribute(ctx=ast.Store()):
                return True
            case ast.Attribute(attr=name) | ast.Call(ast.Name(name)):
                return name in MUTATORS
        return isinstance(node, STATEMENTS + REBINDING)

    tree = ast.parse(code)
    constructors = [one for one in ast.walk(tree) if getattr(one, "name", "") == "__post_init__"]
    filling_in = {
        node for one in constructors for node in ast.walk(one) if type(node) is ast.Attribute
    }
    return [node.lineno for node in ast.walk(tree) if is_impure(node) and node not in filling_in]


@pytest.mark.parametrize("room", ROOMS)
def test_imports_point_one_way(room):
    for path in (PACKAGE / room).rglob("*.py"):
        handed_on = {"marking"} if path == PACKAGE / "testing" / "__init__.py" else set()
        if path.name != "entry_point.py":  # It is installed outside the package.
            assert rooms_imported(source(path)) <= MAY_IMPORT[room] | handed_on, path


def test_no_room_has_a_folder_of_code_inside_it():
    assert list(PACKAGE.glob("*/*/**/*.py")) == []


@pytest.mark.parametrize(
    "code",
    [
        "import bowling.cli",
        "from bowling import cli",
        "from bowling.cli.play import run",
        "from ..cli import main",
        "def f():\n    import_module('bowling.cli')",
    ],
)
def test_an_import_that_points_the_wrong_way_is_seen(code):
    assert not rooms_imported(code) <= MAY_IMPORT["core"]


def test_no_files_import_each_other_in_a_circle():
    def name_of(path):
        return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")

    assert circle_among({name_of(path): source(path) for path in PACKAGE.rglob("*.py")}) is None


@pytest.mark.parametrize(
    "back",
    [
        "from room import one",
        "def f():\n    import room.one",
        "if TYPING:\n    from room.one import A",
    ],
)
def test_a_circle_is_seen(back):
    assert circle_among({"room.one": "from room.other import f", "room.other": back})


def test_the_package_is_its_rooms():
    names = {path.relative_to(PACKAGE).parts[0] for path in PACKAGE.rglob("*.py")}
    assert names == {*ROOMS, "__init__.py", "__main__.py", "migrate.py"}


def test_importing_the_package_loads_only_the_first_three_rooms():
    loaded = python("import sys, bowling; print(*sys.modules)").stdout.split()
    assert {name.split(".")[1] for name in loaded if name.startswith("bowling.")} == set(ROOMS[:3])


@pytest.mark.parametrize("path", CORE, ids=lambda path: path.name)
def test_the_core_has_no_loop_no_mutation_and_no_exception(path):
    assert impurities(source(path)) == []


@pytest.mark.parametrize(
    "code",
    [
        *("rolls.append(1)", "rolls.sort()", "seen.add(1)", "memo.setdefault(1, 2)"),
        *("rolls[0] = 1", "frame.size = 1", "del rolls[0]", "total += 1"),
        *("object.__setattr__(frame, 'size', 1)", "for pins in rolls: pass", "raise Oops"),
    ],
)
def test_an_impurity_is_seen(code):
    assert impurities(code) == [1]


@pytest.mark.parametrize("path", CORE, ids=lambda path: path.name)
def test_every_function_of_the_core_shows_an_example(path):
    functions = [node for node in ast.parse(source(path)).body if isinstance(node, ast.FunctionDef)]
    assert [one.name for one in functions if ">>>" not in (ast.get_docstring(one) or "")] == []


def test_outside_the_core_nothing_knows_the_numbers_of_ten_pin():
    """A 10 that is about something else has a name of its own, as in LETTER = 10."""
    found = []
    for path in PACKAGE.rglob("*.py"):
        place = path.relative_to(PACKAGE).as_posix()
        if place.startswith(("core/", "course/")) or place in KNOWS_TEN_PIN:
            continue
        tree = ast.parse(source(path))
        named = [node.value for node in tree.body if isinstance(node, ast.Assign)]
        for node in ast.walk(tree):
            if isinstance(node, ast.Constant) and node.value in (10, 21, 300) and node not in named:
                found.append(f"{place}:{node.lineno}")
    assert found == []


def test_no_other_room_names_a_module_of_the_core_in_a_string():
    """After a rename, such a string would switch a check off in silence."""
    assert [path for path in PACKAGE.glob("*/*.py") if '"bowling.core' in source(path)] == []
