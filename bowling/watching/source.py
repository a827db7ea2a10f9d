"""The loops and the assignments in a student's source, by the number of their line."""

import ast
import linecache
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from types import CodeType
from typing import NamedTuple


class SourceFacts(NamedTuple):
    loops: dict[int, str]  # "for" or "while". A comprehension is no loop statement.
    stores: set[int]  # Into an item or an attribute.
    outer_stores: dict[int, str]  # Into a name that is declared "global" or "nonlocal".
    updated: dict[int, str]  # The name before a `+=` or the like. It may be of a list.


def source_of(code: CodeType) -> SourceFacts | None:
    """Of the file or the cell that the code is in. None if it cannot be read."""
    return read_source(code, code.co_filename)


@lru_cache(maxsize=256)
def read_source(code: CodeType, file: str) -> SourceFacts | None:
    text = "".join(linecache.getlines(file))
    with suppress(SyntaxError):
        return facts_about(ast.parse(text)) if text else None
    return None


def facts_about(tree: ast.AST) -> SourceFacts:
    found = SourceFacts({}, set(), {}, {})
    for node in ast.walk(tree):
        match node:
            case ast.For() | ast.While():
                found.loops[node.lineno] = type(node).__name__.lower()
            case (
                ast.Subscript(ctx=ast.Store() | ast.Del())
                | ast.Attribute(ctx=ast.Store() | ast.Del())
            ):
                found.stores.add(node.lineno)
            case ast.AugAssign(ast.Name(name)):
                found.updated[node.lineno] = name
            case ast.FunctionDef():
                found.outer_stores.update(outer_stores_in(node))
    return found


def outer_stores_in(function: ast.FunctionDef) -> Iterator[tuple[int, str]]:
    declared = {
        name: type(statement).__name__.lower()
        for statement in function.body
        if isinstance(statement, ast.Global | ast.Nonlocal)
        for name in statement.names
    }
    for node in ast.walk(function):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store) and node.id in declared:
            yield node.lineno, declared[node.id]
