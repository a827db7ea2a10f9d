"""A term is one Python expression, as a tree. It is never changed: we build a new one."""

import ast
import builtins
import copy
import linecache
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from returns.maybe import Some
from returns.result import Failure, Success

from bowling.learn.values import agree, short_repr
from bowling.watching.inspection import unwrap_function

Term = Any
Names = dict[str, Any]  # What the names in a term stand for.
COMPREHENSION = ast.ListComp | ast.GeneratorExp | ast.SetComp | ast.DictComp


class CannotShow(Exception):
    """Its message says why."""


def is_value(term: Term) -> bool:
    """Is there nothing left to work out?"""
    return isinstance(term, ast.Constant | ast.Name | ast.Lambda) or hasattr(term, "is_value")


def as_value(term: Term) -> Term:
    marked = copy.copy(term)
    marked.is_value = True
    return marked


def value_of(term: Term, names: Names) -> Any:
    return eval(ast.unparse(term), names)


def term_of(value: Any, names: Names) -> Term:
    """Python that gives this value. We try it, since a `repr` can say anything.

    >>> ast.unparse(term_of((Success("X"), max), {}))
    "(Success('X'), max)"
    """
    if getattr(value, "__name__", "") == "<lambda>" and value not in names.values():
        return definition_of(value)
    with suppress(Exception):
        term = ast.parse(written(value, names), mode="eval").body
        if agree(value_of(term, names), value):
            return as_value(term)
    raise CannotShow(f"I cannot write {short_repr(value)} as Python")


def written(value: Any, names: Names) -> str:
    """The classes that the text needs are added to the names."""
    named: Any = value if hasattr(value, "__name__") else type(value)
    if isinstance(named, type) and named.__name__ not in vars(builtins):
        names.setdefault(named.__name__, named)
    if named is value:
        return next((name for name in names if names[name] is value), str(value.__name__))
    if isinstance(value, Success | Failure | Some):
        inner = value.failure() if isinstance(value, Failure) else value.unwrap()
        return f"{named.__name__}({written(inner, names)})"
    if isinstance(value, tuple | list):
        items = ", ".join(written(item, names) for item in value)
        forms: dict[type, str] = {list: f"[{items}]", tuple: f"({items},)" if value else "()"}
        return forms.get(named, f"{named.__name__}({items})")
    return repr(value)


def definition_of(function: Any) -> Term:
    """Its `def` or its lambda, from the cell or the file."""
    code = unwrap_function(function).__code__
    nodes: Term = ast.walk(ast.parse("".join(linecache.getlines(code.co_filename))))
    found = [
        node
        for node in nodes
        if isinstance(node, ast.FunctionDef | ast.Lambda)
        and getattr(node, "name", "<lambda>") == code.co_name
        and [*getattr(node, "decorator_list", ()), node][0].lineno == code.co_firstlineno
    ]
    if len(found) != 1:
        raise CannotShow(f"I cannot find the source of {code.co_name}. Write it with `def`")
    return found[0]


def names_in(term: Term) -> set[str]:
    return {node.id for node in ast.walk(term) if isinstance(node, ast.Name)}


def own_names(term: Term) -> set[str]:
    """The variables of a lambda or a comprehension, which hide others of the same name."""
    if isinstance(term, ast.Lambda):
        return {node.arg for node in ast.walk(term.args) if isinstance(node, ast.arg)}
    loops = term.generators if isinstance(term, COMPREHENSION) else []
    return {name for loop in loops for name in names_in(loop.target)}


def with_parts(term: Term, change: Callable[[Term], Term]) -> Term:
    """The term with each of its direct parts changed."""

    def changed(part: Any) -> Any:
        if isinstance(part, list):
            return list(map(changed, part))
        return change(part) if isinstance(part, ast.AST) else part

    new = copy.copy(term)
    vars(new).update({field: changed(part) for field, part in ast.iter_fields(term)})
    return new


def substituted(term: Term, local: Mapping[str, Term]) -> Term:
    """The term, with each local name replaced by what it stands for."""
    if isinstance(term, ast.Name):
        return local.get(term.id, term)
    visible = {name: local[name] for name in local.keys() - own_names(term)}
    return with_parts(term, lambda part: substituted(part, visible))


def replaced(term: Term, old: Term, new: Term) -> Term:
    if term is old:
        return new
    return term if is_value(term) else with_parts(term, lambda part: replaced(part, old, new))


def next_part(term: Term) -> Term:
    """The part that Python works out next: the innermost one, from the left."""
    parts: list[Term] = [part for part in ast.iter_child_nodes(term) if part._fields]
    if isinstance(term, ast.IfExp | ast.BoolOp):  # The first part chooses among the others.
        parts = parts[:1]
    if isinstance(term, COMPREHENSION):
        parts = [term.generators[0].iter]
    return next((next_part(part) for part in parts if not is_value(part)), term)
