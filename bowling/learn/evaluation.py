"""Let Python itself work out a term. The objects in its leaves go in as arguments."""

import ast
from collections.abc import Iterator
from types import CodeType
from typing import Any

from bowling.learn.terms import (
    Closure,
    Lazy,
    Local,
    Term,
    Value,
    Where,
    call,
    name,
    names_set_by,
    parameters,
    with_parts,
)


def value_of(term: Term) -> Any:
    """The real object. If the term raises an exception, so does this."""
    if isinstance(term, Value):
        return term.value
    leaves: dict[str, Any] = {}
    closures: list[Closure] = []

    def as_python(part: Term) -> Term:
        match part:
            case Value():
                leaves[word := f"_leaf_{len(leaves)}"] = part.value
                return name(word)
            case Lazy():
                return as_python(Value(value_of(part.recipe)))
            case Closure():
                closures.append(part)
                maker = ast.Lambda(parameters(part.names), part.function)
                return call(maker, *map(as_python, part.kept))
            case Where():
                return without_where(with_parts(part, as_python))
        return with_parts(part, as_python)

    body = as_python(term)
    # A lambda keeps its file and its place, so that we can find its source when it is called.
    file, home = (closures[0].function.file, closures[0].home) if closures else ("<step>", {})
    function = ast.Expression(ast.Lambda(parameters(list(leaves)), body))
    return eval(compiled(function, file, "eval"), home)(*leaves.values())


def worked_out(term: Term) -> Term:
    """The value of a term, as a term."""
    value = value_of(term)
    return Lazy(term) if isinstance(value, Iterator) else Value(value)


def compiled(tree: Any, file: str, mode: str = "exec") -> CodeType:
    code: CodeType = compile(ast.fix_missing_locations(tree), file, mode)
    return code


def without_where(term: Where) -> Term:
    """Python has no `where`. A lambda does the same, or for several names a comprehension."""
    if isinstance(term.target, ast.Name):
        return call(ast.Lambda(parameters([term.target.id]), term.body), term.value)
    loop = ast.comprehension(term.target, ast.List([term.value], ast.Load()), [], 0)
    return ast.Subscript(ast.ListComp(term.body, [loop]), ast.Constant(0), ast.Load())


def unpacked(target: Term, value: Term) -> Local:
    """What `target = value` gives to each name."""
    if isinstance(target, ast.Name):
        return {target.id: value}
    words = names_set_by(target)
    parts = value_of(Where(target, value, ast.List(list(map(name, words)), ast.Load())))
    return dict(zip(words, map(Value, parts), strict=True))
