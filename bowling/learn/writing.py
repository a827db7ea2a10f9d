"""A term as a line of Python, with the names that the line needs and the part that changes next."""

import ast
import builtins
import inspect
import keyword
import linecache
from collections import Counter
from collections.abc import Callable, Collection
from itertools import count
from typing import Any, NamedTuple

from returns.maybe import Nothing

from bowling.core.rules import TEN_PIN
from bowling.learn.definitions import as_term, definition_of, own_names, values_seen_by
from bowling.learn.evaluation import without_where
from bowling.learn.spelling import is_too_large, spelling_of, spelling_of_object
from bowling.learn.terms import (
    COMPREHENSION,
    Closure,
    Items,
    Lazy,
    Term,
    Value,
    Where,
    every_part,
    names_set_by,
    substituted,
    variables_of,
    with_fields,
    with_parts,
)
from bowling.learn.values import short_repr
from bowling.watching.state import is_ours

LAMBDA_CHARACTERS = 45  # A longer lambda gets a name.
GAP = "\0"  # No line of Python has this character.


class SubstitutionStep(NamedTuple):
    """A line of Python. `expression[start:end]` is the part that changes next."""

    expression: str
    start: int = 0
    end: int = 0


class Marked(ast.expr):
    """It stands around the part that changes next."""

    _fields = ("value",)

    def __init__(self, value: Term) -> None:
        self.value = value


def is_flat(value: Any) -> bool:
    """A tuple or a list of whole numbers and strings."""
    return type(value) in (tuple, list) and {int, str}.issuperset(map(type, value))


class Writer:
    """`names` gets each name that is written, and `notes` a `where` line for those that we make up.

    If it `spells_objects`, an object of the student's own class is written as a call of that class.
    """

    def __init__(
        self, home: dict[str, Any], tidy: Callable[[Term], Term], spells_objects: bool
    ) -> None:
        self.home, self.tidy, self.spells_objects = home, tidy, spells_objects
        self.names: dict[str, Any] = {}
        self.notes: list[str] = []
        # By the id of each value. We hold the value too, so that no other can get its id.
        self.spelled: dict[int, tuple[Any, Term]] = {}
        self.repeated: set[int] = set()
        self.is_marking = False

    def line(self, term: Term) -> SubstitutionStep:
        """To find the marked part, we write the line again with a gap in its place."""
        functions = Counter(id(one.value) for one in every_part(term) if isinstance(one, Value))
        self.repeated = {one for one, times in functions.items() if times > 1}
        whole = self.text(term)
        self.is_marking = True
        before, gap, after = self.text(term).partition(GAP)
        self.is_marking = False
        return (
            SubstitutionStep(whole, len(before), len(whole) - len(after))
            if gap
            else SubstitutionStep(whole)
        )

    def rows(self, term: Term) -> list[SubstitutionStep]:
        """The line as it is shown. Each name that waits has a row of its own, under the line."""
        waiting: list[tuple[Term, Term]] = []

        def lifted(part: Term) -> Term:
            if isinstance(part, Marked) and isinstance(part.value, Where):
                part = with_fields(part.value, value=Marked(part.value.value))
            if not isinstance(part, Where):
                return with_parts(part, lifted)
            waiting.append((part.target, part.value))
            return lifted(part.body)

        rows = [self.line(lifted(term))]
        for target, value in waiting:
            start = f"where {ast.unparse(target).removeprefix('(').removesuffix(')')} = "
            text, first, last = self.line(lifted(value))
            place = (first + len(start), last + len(start)) if last else (0, 0)
            rows.append(SubstitutionStep(start + text, *place))
        return rows

    def text(self, term: Term, hidden: Collection[str] = ()) -> str:
        return ast.unparse(self.python(term, hidden))

    def python(self, term: Term, hidden: Collection[str]) -> Term:
        """Plain `ast` nodes. The `hidden` names are variables here, so they can name no value."""
        match term:
            case Value():
                return self.value(term.value, hidden)
            case Marked():
                return ast.Name(GAP) if self.is_marking else self.python(term.value, hidden)
            case Lazy():
                return self.python(term.recipe, hidden)
            case Closure():
                return self.as_lambda(term, hidden)
            case Items():
                term = ast.List(term.elts)
            case ast.Call(Value(value=function), [*given, Value(value=last)]) if last is TEN_PIN:
                if inspect.isfunction(function) and is_ours(function) and function.__defaults__:
                    term = with_fields(term, args=given)  # Ten-pin is what our functions assume.
            case Where():
                hidden = {*hidden, *names_set_by(term.target)}
            case _ if isinstance(term, COMPREHENSION):
                hidden = {*hidden, *variables_of(term)}
        plain = with_parts(term, lambda part: self.python(part, hidden))
        match plain:
            case Where():
                return without_where(plain)
            case ast.Call(args=[ast.GeneratorExp() as only], keywords=[]):  # It needs no brackets.
                return with_fields(plain, args=[ast.Name(ast.unparse(only)[1:-1])])
        return plain

    def value(self, value: Any, hidden: Collection[str]) -> Term:
        if is_flat(value) and not is_too_large(value):
            return ast.Name(repr(value))  # This is only quicker than to spell each item.
        is_a_name = callable(value) or inspect.ismodule(value) or value is Nothing
        if is_a_name and self.known_name(value):
            return self.named(value, hidden)
        if not is_too_large(value) and (term := self.spelling(value)):
            return self.python(term, hidden)
        definition = definition_of(value)
        if isinstance(definition, ast.Lambda):
            plain = self.lambda_for(value, hidden)
            if id(value) not in self.repeated and len(ast.unparse(plain)) <= LAMBDA_CHARACTERS:
                return plain
        return self.named(value, hidden)

    def spelling(self, value: Any) -> Term:
        term = spelling_of(value, self.home)
        if term or not self.spells_objects or inspect.isroutine(value) or inspect.isclass(value):
            return term
        if id(value) not in self.spelled:
            self.spelled[id(value)] = value, spelling_of_object(value)
        return self.spelled[id(value)][1]

    def lambda_for(self, function: Any, hidden: Collection[str]) -> Term:
        """A lambda that has been made, with the values that it keeps put in."""
        definition, defaults = definition_of(function), function.__defaults__ or ()
        given = with_fields(definition.args, defaults=list(map(ast.Constant, defaults)))
        definition = with_fields(definition, args=given)
        return self.as_lambda(Closure(definition, values_seen_by(function), {}, set()), hidden)

    def as_lambda(self, closure: Closure, hidden: Collection[str]) -> Term:
        function, home, own = closure.function, closure.home, own_names(closure.function)

        def filled(part: Term, variables: set[str]) -> Term:
            known = {word: Value(home[word], word in function.outer) for word in home}
            local = {
                word: one
                for word, one in (known | {**closure.local}).items()
                if word not in variables
            }
            return self.tidy(substituted(as_term(part, home, variables), local))

        given = with_parts(
            function.args, lambda one: self.python(filled(one, closure.unknown), hidden)
        )
        return ast.Lambda(
            given, self.python(filled(function.body, closure.unknown | own), {*hidden, *own})
        )

    def known_name(self, value: Any, hidden: Collection[str] = ()) -> str | None:
        """A name that it has already: in these lines, in the student's code, or in Python."""
        own = getattr(value, "__name__", None)
        for names in (self.names, self.home, vars(builtins)):
            found = [word for word, one in names.items() if one is value and word not in hidden]
            usable = [word for word in found if self.names.get(word, value) is value]
            usable = [
                word for word in usable if word == own or names is self.names or word[0] != "_"
            ]
            if usable:
                return own if own in usable else usable[0]
        return None

    def named(self, value: Any, hidden: Collection[str]) -> Term:
        word = self.known_name(value, hidden)
        is_new = word is None
        word = word or self.new_name(value, hidden)
        self.names[word] = value
        place = len(self.notes)  # The notes on the names in this note come after it.
        if is_new and (note := self.note_on(word, value)):
            self.notes.insert(place, note)
        return ast.Name(word)

    def new_name(self, value: Any, hidden: Collection[str]) -> str:
        own = "Nothing" if value is Nothing else str(getattr(value, "__name__", ""))
        has_its_own = own.isidentifier() and not keyword.iskeyword(own)
        stem = (
            f"{own}_" if has_its_own else "f" if callable(value) else type(value).__name__.lower()
        )
        numbered = (f"{stem}{number}" for number in count(1 + has_its_own))
        taken = {*hidden, *self.names, *self.home, *vars(builtins)}
        return (
            own
            if has_its_own and own not in taken
            else next(one for one in numbered if one not in taken)
        )

    def note_on(self, word: str, value: Any) -> str:
        """What a name stands for, where the student's code does not say."""
        definition = definition_of(value)
        if isinstance(definition, ast.Lambda):
            return f"where {word} = {ast.unparse(self.lambda_for(value, ()))}"
        if hasattr(definition, "whole"):
            first = linecache.getline(definition.file, definition.body[0].lineno).strip()
            return f"where {word} is the rest of {definition.whole.name}, from `{first}`"
        if definition is None:
            return (
                ""
                if hasattr(value, "__name__") or value is Nothing
                else f"where {word} = {short_repr(value)}"
            )
        seen = values_seen_by(value)
        kept = {one: self.text(Value(seen[one])) for one in sorted(definition.outer & seen.keys())}
        facts = ", ".join(
            f"{one} = {text}" for one, text in kept.items() if text not in (one, word)
        )
        which = word if word == definition.name else f"{word} is the {definition.name} that"
        return f"where {which} keeps {facts}" if facts else ""
