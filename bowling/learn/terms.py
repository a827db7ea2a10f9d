"""A term is one Python expression, as a tree of `ast` nodes. We never change one: we build another.

We add a few kinds of node. The main one is `Value`, a leaf that holds a real object.
"""

import ast
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any

Term = Any
Local = Mapping[str, Term]  # What each of some names stands for.
COMPREHENSION = ast.ListComp | ast.GeneratorExp | ast.SetComp | ast.DictComp
# These are parts of an expression, and have no value of their own: `*items`, `key=f` and so on.
FRAGMENT = ast.Starred | ast.keyword | ast.Slice | ast.comprehension
PART = ast.expr | FRAGMENT


class Value(ast.expr):
    """Nothing is left to work out. A function `is_given` if it came as an argument."""

    def __init__(self, value: Any, is_given: bool = False) -> None:
        self.value, self.is_given = value, is_given


class Lazy(ast.expr):
    """An iterator, such as `map(f, items)`. To look at one uses it up, so we keep its recipe."""

    def __init__(self, recipe: Term) -> None:
        self.recipe = recipe


class Closure(ast.expr):
    """A lambda that has not been made yet. It finds most of its variables in `home`.

    It gets its `names` from the terms in `kept`. The `unknown` ones belong to a comprehension
    or a lambda around it, so they have no value yet.
    """

    _fields = ("kept",)

    def __init__(
        self, function: Term, home: dict[str, Any], kept: Local, unknown: set[str]
    ) -> None:
        self.function, self.home, self.unknown = function, home, unknown
        self.names, self.kept = list(kept), list(kept.values())

    @property
    def local(self) -> Local:
        return dict(zip(self.names, self.kept, strict=True))


class Where(ast.expr):
    """`body where target = value`. The value is worked out first, and only once."""

    _fields = ("value", "body")

    def __init__(self, target: Term, value: Term, body: Term) -> None:
        self.target, self.value, self.body = target, value, body


class Items(ast.List):
    """The list of the items that an iterator or a comprehension gives."""


def call(function: Term, *arguments: Term) -> Term:
    return ast.Call(function, list(arguments), [])


def name(word: str) -> Term:
    return ast.Name(word, ast.Load())


def starred(term: Term) -> Term:
    return ast.Starred(term, ast.Load())


def items(terms: list[Term]) -> Term:
    """`[a, *[b, c]]` is `[a, b, c]`."""
    flat: list[Term] = []
    for term in terms:
        is_a_list = isinstance(term, ast.Starred) and isinstance(term.value, Items)
        flat += term.value.elts if is_a_list else [term]
    return Items(flat, ast.Load())


def parameters(words: list[str]) -> ast.arguments:
    return ast.arguments([], [ast.arg(word) for word in words], None, [], [], None, [])


def is_value(term: Term) -> bool:
    return isinstance(term, (Value, Lazy))


def parts_of(term: Term) -> list[Term]:
    return [part for part in ast.iter_child_nodes(term) if isinstance(part, PART)]


def with_parts(term: Term, change: Callable[[Term], Term]) -> Term:
    """The term with each of its direct parts changed."""

    def changed(part: Any) -> Any:
        if isinstance(part, list):
            return list(map(changed, part))
        return change(part) if isinstance(part, PART) else part

    return with_fields(term, **{field: changed(part) for field, part in ast.iter_fields(term)})


def with_fields(term: Term, **fields: Any) -> Term:
    new = ast.AST.__new__(type(term))
    vars(new).update(vars(term), **fields)
    return new


def needed_first(term: Term) -> list[Term]:
    """The parts that Python works out before the term itself, in its order."""
    match term:
        case ast.IfExp(first) | ast.BoolOp(values=[first, *_]):
            return [first]
        case ast.Compare(left, _, [right, *_]):
            return [left, right]
        case ast.Dict(keys, values):
            return [part for pair in zip(keys, values, strict=True) for part in pair if part]
        case Where():
            return [term.value]
        case ast.comprehension():
            return [term.iter]
    return term.generators[:1] if isinstance(term, COMPREHENSION) else parts_of(term)


def is_finished(term: Term) -> bool:
    """Is it a value, or a fragment that is made of values?"""
    if isinstance(term, FRAGMENT):
        return all(map(is_finished, needed_first(term)))
    return is_value(term)


def at_next_part(term: Term, change: Callable[[Term], Term]) -> Term:
    """Change the part that Python works out next: the innermost one, from the left."""
    for part in needed_first(term):
        is_unpacked = isinstance(part, ast.Starred) and isinstance(part.value, Lazy)
        if is_unpacked or not is_finished(part):
            new = starred(change(part.value)) if is_unpacked else at_next_part(part, change)
            return replaced(term, part, new)
    return change(term)


def replaced(term: Term, old: Term, new: Term) -> Term:
    """The term with one of its direct parts replaced."""
    changed = with_parts(term, lambda part: new if part is old else part)
    return items(changed.elts) if isinstance(changed, Items) else changed


def every_part(term: Term) -> Iterator[Term]:
    """The term and all that is in it, also in the recipes of its iterators."""
    for part in ast.walk(term):
        yield from every_part(part.recipe) if isinstance(part, Lazy) else [part]


def names_set_by(target: Term) -> list[str]:
    """As `first` and `rest` are by `first, *rest = ...`."""
    return [part.id for part in ast.walk(target) if isinstance(part, ast.Name)]


def free_names(term: Term) -> set[str]:
    """The names that get their values from outside the term.

    >>> free_names(ast.parse("[f(x, y) for x in x]", mode="eval").body) == {"f", "x", "y"}
    True
    """
    match term:
        case ast.Name(word):
            return {word}
        case ast.Lambda(given, body):
            own = {one.arg for one in ast.iter_child_nodes(given) if isinstance(one, ast.arg)}
            return (free_names(body) - own).union(*map(free_names, parts_of(given)))
        case Closure():
            return term.unknown.union(*map(free_names, term.kept))
        case Where():
            return free_names(term.value) | (free_names(term.body) - {*names_set_by(term.target)})
    inside = set[str]().union(*map(free_names, parts_of(term)))
    if isinstance(term, COMPREHENSION):
        return free_names(term.generators[0].iter) | (inside - variables_of(term))
    return inside


def variables_of(comprehension: Term) -> set[str]:
    return {word for loop in comprehension.generators for word in names_set_by(loop.target)}


def substituted(term: Term, local: Local, in_closures: bool = True) -> Term:
    """The term, with each name replaced by what it stands for."""

    def within(part: Term, hidden: Collection[str] = ()) -> Term:
        visible = {word: local[word] for word in local.keys() - hidden} if hidden else local
        return substituted(part, visible, in_closures)

    match term:
        case ast.Name(word, ast.Load()):
            return local.get(word, term)
        case Value() | Lazy():
            return term
        case Closure() if in_closures:
            new = {word: local[word] for word in free_names(term.function) & local.keys()}
            old = with_parts(term, within).local
            return Closure(term.function, term.home, {**new, **old}, term.unknown - new.keys())
        case Where():
            return Where(
                term.target, within(term.value), within(term.body, names_set_by(term.target))
            )
        case _ if isinstance(term, COMPREHENSION):
            inside = with_parts(term, lambda part: within(part, variables_of(term)))
            return over(inside, within(term.generators[0].iter))
    return with_parts(term, within)


def over(comprehension: Term, source: Term) -> Term:
    """The comprehension, with another source for the items of its first `for`."""
    first, *others = comprehension.generators
    return with_fields(comprehension, generators=[with_fields(first, iter=source), *others])
