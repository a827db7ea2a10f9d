"""From a function to its `def` or its lambda, and to the values of the names that it uses."""

import ast
import builtins
import inspect
import linecache
import re
from collections import ChainMap
from collections.abc import Iterator, Set
from contextlib import suppress
from functools import lru_cache
from types import CodeType, FunctionType
from typing import Any

from bowling.learn.terms import (
    COMPREHENSION,
    Closure,
    Term,
    Value,
    call,
    free_names,
    over,
    variables_of,
    with_parts,
)
from bowling.watching.inspection import closure_of, instructions, span
from bowling.watching.loading import names_set_by

FUNCTION = ast.FunctionDef | ast.Lambda
NO_SOURCE = (
    "I need its source, and Python keeps none for what is typed at the >>> prompt. "
    "Put it in a file or in a notebook"
)
NOT_AN_EXPRESSION: dict[type, str] = {
    ast.For: "has a `for` loop",
    ast.While: "has a `while` loop",
    ast.Try: "has a `try`",
    ast.With: "has a `with`",
    ast.Yield: "is a generator",
    ast.YieldFrom: "is a generator",
    ast.NamedExpr: "gives a name with `:=`",
    ast.Global: "changes a `global` name",
    ast.Nonlocal: "changes a `nonlocal` name",
}


def definition_of(function: Any) -> Term:
    """Its `def` or its lambda, or None if it has no source."""
    if not inspect.isfunction(function):
        return None
    return vars(function).get("_definition") or definition_of_code(function.__code__)


def definition_of_code(code: CodeType) -> Term:
    """Two lambdas on one line differ in the columns that their instructions came from."""
    functions = functions_in("".join(linecache.getlines(code.co_filename)), code.co_filename)
    found = functions.get((code.co_name, code.co_firstlineno), [])

    def fit(function: Term) -> tuple[int, tuple[int, int]]:
        body = function.body
        start, end = (body.lineno, body.col_offset), (body.end_lineno, body.end_col_offset)
        spans = map(span, instructions(code).values())
        return sum(start <= first < last <= end for first, last in spans), start

    return max(found, key=fit) if len(found) > 1 else next(iter(found), None)


@lru_cache(maxsize=64)
def functions_in(source: str, file: str) -> dict[tuple[str, int], list[Term]]:
    """By name and first line. Each learns its `file`, and the `outer` variables that it can see."""
    found: dict[tuple[str, int], list[Term]] = {}

    def visit(node: Term, outer: set[str]) -> None:
        if isinstance(node, FUNCTION):
            vars(node).update(file=file, outer=outer, name=getattr(node, "name", "<lambda>"))
            first = [*getattr(node, "decorator_list", ()), node][0]
            found.setdefault((vars(node)["name"], first.lineno), []).append(node)
            outer = outer | own_names(node)
        for loop in getattr(node, "generators", ()):
            outer = outer | names_set_by(loop.target)
        for child in ast.iter_child_nodes(node):
            visit(child, outer)

    with suppress(SyntaxError):
        visit(Plainer().visit(ast.parse(source)), set())
    return found


class Plainer(ast.NodeTransformer):
    """It takes out the hints. And an f-string becomes a `format`, which can hold any other line."""

    def generic_visit(self, node: Term) -> Term:
        if isinstance(node, ast.arg | ast.FunctionDef):
            setattr(node, "annotation" if isinstance(node, ast.arg) else "returns", None)
        if not isinstance(node, ast.JoinedStr):
            return super().generic_visit(node)
        values: list[Term] = []
        method = ast.Attribute(ast.Constant(template_of(node, values)), "format", ast.Load())
        whole = ast.copy_location(call(method, *map(self.visit, values)), node)
        return ast.fix_missing_locations(whole)


def template_of(text: Term, values: list[Term]) -> str:
    """The text of an f-string, with {} for each of its values. It adds those to the list."""
    template = ""
    for part in text.values:
        if isinstance(part, ast.Constant):
            template += re.sub("[{}]", r"\g<0>\g<0>", str(part.value))
        else:
            values.append(part.value)
            conversion = f"!{chr(part.conversion)}" if part.conversion > 0 else ""
            form = f":{template_of(part.format_spec, values)}" if part.format_spec else ""
            template += "{" + conversion + form + "}"
    return template


def own_nodes(node: Term) -> Iterator[Term]:
    """All that is in a function, but not what is in the functions inside it."""
    for child in ast.iter_child_nodes(node):
        yield child
        if not isinstance(child, FUNCTION):
            yield from own_nodes(child)


def own_names(function: Term) -> set[str]:
    """Its parameters, and the names that its statements set."""
    nodes = list(own_nodes(function))
    loops = (node for node in nodes if isinstance(node, ast.comprehension))
    of_loops = {part for loop in loops for part in ast.walk(loop.target)}
    names = set()
    for node in set(nodes) - of_loops:
        match node:
            case ast.arg(word) | ast.Name(word, ast.Store()) | ast.FunctionDef(word):
                names.add(word)
            case ast.MatchAs(name=str(word)) | ast.MatchStar(str(word)):
                names.add(word)
    return names


def names_read(*nodes: Term) -> set[str]:
    return {part.id for node in nodes for part in ast.walk(node) if isinstance(part, ast.Name)}


def values_seen_by(function: FunctionType) -> dict[str, Any]:
    """The values of the names that it takes from outside: from its closure, or global ones."""
    definition = definition_of(function)
    known = ChainMap(closure_of(function), function.__globals__, vars(builtins))
    wanted = (names_read(definition) - own_names(definition)) | {"__name__"}
    return {word: known[word] for word in wanted if word in known}


def as_term(expression: Term, home: dict[str, Any], variables: Set[str] = frozenset()) -> Term:
    """An expression from the source. Its constants become values, and its lambdas closures."""
    match expression:
        case ast.Constant(value):
            return Value(value)
        case ast.Lambda():
            return Closure(expression, home, {}, free_names(expression) & variables)
        case _ if isinstance(expression, COMPREHENSION):
            inner = variables | variables_of(expression)
            term = with_parts(expression, lambda part: as_term(part, home, inner))
            return over(term, as_term(expression.generators[0].iter, home, variables))
    return with_parts(expression, lambda part: as_term(part, home, variables))


def why_not_entered(function: FunctionType) -> str:
    """Why its body cannot be written as one expression, or "" if it can."""
    definition, word = definition_of(function), function.__code__.co_name
    if definition is None:
        return NO_SOURCE
    changes = (node for node in ast.walk(definition) if isinstance(node, ast.Nonlocal))
    for node in (*own_nodes(definition), *changes):
        if type(node) in NOT_AN_EXPRESSION:
            return f"{word} {NOT_AN_EXPRESSION[type(node)]}, in line {node.lineno}"
        used = str(getattr(node, "attr", None) or getattr(node, "id", ""))
        if used == "super" or (isinstance(node, ast.Attribute) and re.match("__.*[^_]$", used)):
            return f"{word} uses `{used}`, which means nothing outside its class"
    return ""
