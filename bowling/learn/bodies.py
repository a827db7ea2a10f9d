"""The statements of a function, as one term: what a call of that function is replaced by.

As long as all is known, the statements are simply run. After a statement that waits for a call, the
rest cannot run yet. It becomes a term, in which the names of that statement wait too.
"""

import ast
import inspect
from collections.abc import Sequence
from types import FunctionType
from typing import Any

from bowling.learn.calls import Detail, DirectCall
from bowling.learn.definitions import (
    FUNCTION,
    as_term,
    definition_of,
    names_read,
    own_names,
    values_seen_by,
)
from bowling.learn.evaluation import compiled, unpacked, value_of
from bowling.learn.library import Stepper
from bowling.learn.terms import (
    Local,
    Term,
    Value,
    call,
    is_value,
    name,
    parameters,
    replaced,
    substituted,
    with_fields,
)
from bowling.watching.attempts import CHANGEABLE, CHANGING
from bowling.watching.loading import names_set_by

Statements = Sequence[Any]
Rests = dict[tuple[str, int], FunctionType]  # The functions that `Body.later` has made.


def arguments_by_name(direct: DirectCall) -> Local:
    """What each parameter stands for. Raises `TypeError` if the arguments do not fit."""
    function = direct.function
    # This copy has no decorator's signature, and no hints.
    bare = FunctionType(function.__code__, {}, None, function.__defaults__, function.__closure__)
    bare.__kwdefaults__ = function.__kwdefaults__
    signature = inspect.signature(bare)
    given = signature.bind(*direct.arguments, **direct.keywords).arguments

    def term_for(parameter: inspect.Parameter) -> Term:
        if parameter.kind is parameter.VAR_POSITIONAL:
            return Value(tuple(map(value_of, given.get(parameter.name, ()))))
        if parameter.kind is parameter.VAR_KEYWORD:
            return Value(
                {word: value_of(one) for word, one in given.get(parameter.name, {}).items()}
            )
        term = given.get(parameter.name, Value(parameter.default))
        return Value(term.value, is_given=True) if isinstance(term, Value) else term

    return {word: term_for(parameter) for word, parameter in signature.parameters.items()}


class Body:
    """One call of one function. `detail` is for its values, and `for_tests` for its conditions."""

    def __init__(
        self,
        direct: DirectCall,
        stepper: Stepper,
        rests: Rests,
        detail: Detail | None,
        for_tests: Detail,
    ) -> None:
        self.function, self.definition = direct.function, definition_of(direct.function)
        self.stepper, self.rests, self.detail, self.for_tests = stepper, rests, detail, for_tests
        self.home = values_seen_by(self.function)  # Its inner functions look their names up here.
        self.known = {
            word: Value(one, word in self.definition.outer) for word, one in self.home.items()
        }
        self.remember(arguments_by_name(direct))
        self.thrown_away: Term = None  # The last statement that only works out a value.
        self.has_no_return = False

    def remember(self, names: Local) -> None:
        self.known |= names
        self.home |= {word: value_of(term) for word, term in names.items()}

    def term(self) -> Term:
        body = self.definition.body
        return self.run(body if isinstance(body, list) else [ast.Return(body)], None)

    def filled(self, expression: Term, waiting: Local | None, detail: Detail | None) -> Term:
        """The expression with its names filled in. With no `detail`, nothing is worked out."""
        known = {word: term for word, term in self.known.items() if word not in (waiting or {})}
        # A closure finds the known names at home, and as late as it would in Python.
        term = substituted(as_term(expression, self.home), known, in_closures=False)
        term = substituted(term, waiting or {})
        return term if detail is None else self.stepper.simplified(term, detail)

    def run(self, statements: Statements, waiting: Local | None) -> Term:
        """`waiting` has the names that were set since a statement began to wait, if one has."""
        if not statements:
            self.has_no_return = True
            return Value(None)
        first, *rest = statements
        match first:
            case ast.Return(value):
                return self.filled(value or ast.Constant(None), waiting, self.detail)
            case (
                ast.Expr(ast.Constant())
                | ast.Pass()
                | ast.AnnAssign(value=None)
                | ast.Match(cases=[])
            ):
                return self.run(rest, waiting)
            case ast.If():
                return self.choice(first, rest, waiting)
            case ast.Assign([target], value) | ast.AnnAssign(target, _, value) if is_of_names(
                target
            ):
                return self.assignment(target, value, statements, waiting)
            case ast.AugAssign(ast.Name(word) as target, operator, value) if not self.can_change(
                word
            ):
                return self.assignment(
                    target, ast.BinOp(name(word), operator, value), statements, waiting
                )
            case ast.Expr(value) if not self.may_change_something(value):
                self.thrown_away = first
                return self.assignment(ast.Name("unused", ast.Store()), value, statements, waiting)
        return (
            self.run_in_python(first, rest) if waiting is None else self.later(statements, waiting)
        )

    def choice(self, statement: ast.If, rest: Statements, waiting: Local | None) -> Term:
        test = self.worked_on(statement.test, [statement, *rest], waiting, self.for_tests)
        branches = [*statement.body, *rest], [*statement.orelse, *rest]
        if is_value(test):
            return self.run(branches[0] if value_of(test) else branches[1], waiting)
        self.detail = self.for_tests = Detail.HELPERS  # Python may never call what is in a branch.
        before = self.has_no_return
        term = ast.IfExp(test, *(self.run(branch, waiting or {}) for branch in branches))
        self.has_no_return = before
        return term

    def assignment(
        self, target: Term, expression: Term, statements: Statements, waiting: Local | None
    ) -> Term:
        detail = Detail.NOTHING if self.detail is None else self.detail
        value, rest = self.worked_on(expression, statements, waiting, detail), statements[1:]
        if is_value(value) and waiting is None:
            self.remember(unpacked(target, value))
            return self.run(rest, None)
        return self.stepper.with_names(
            target, value, lambda new: self.run(rest, {**(waiting or {}), **new})
        )

    def worked_on(
        self, expression: Term, statements: Statements, waiting: Local | None, detail: Detail
    ) -> Term:
        """The statements cannot wait if they set a name that an earlier inner function reads."""
        line = statements[0].lineno
        inner = (one for one in ast.walk(self.definition) if one is not self.definition)
        earlier = [one for one in inner if isinstance(one, FUNCTION) and one.lineno <= line]
        read = {word for one in earlier for word in names_read(one) - own_names(one)}
        cannot_wait = read and any(read & names_set_by(statement) for statement in statements)
        return self.filled(expression, waiting, Detail.NOTHING if cannot_wait else detail)

    def can_change(self, word: str) -> bool:
        return isinstance(getattr(self.known.get(word), "value", None), CHANGEABLE)

    def may_change_something(self, expression: Term) -> bool:
        """As `found.append(item)` does, or `fill(found)` if that is a list."""
        match expression:
            case ast.Call(ast.Attribute(attr=method)) if method in CHANGING:
                return True
        return isinstance(expression, ast.Call) and any(
            map(self.can_change, names_read(expression) & self.made)
        )

    @property
    def made(self) -> set[str]:
        """The names that it has set itself. What it was given, a pure function does not change."""
        return names_set_by(self.definition)

    def run_in_python(self, statement: Any, rest: Statements) -> Term:
        """A statement that no expression can stand for, such as `match`, `raise` or `def`."""
        if operand := operand_of(statement):
            value = self.worked_on(operand, [statement, *rest], None, self.for_tests)
            statement = with_operand(statement, operand, name("_value"))
            if not is_value(value):
                return self.later([statement, *rest], {"_value": value})
            self.remember({"_value": value})
        if isinstance(statement, ast.Match):
            return self.first_case(statement, rest)
        self.execute(statement)
        return self.run(rest, None)

    def execute(self, statement: Any) -> None:
        before = dict(self.home)
        exec(compiled(ast.Module([statement], []), self.definition.file), self.home)
        changed = (
            word for word, one in self.home.items() if word not in before or before[word] is not one
        )
        self.known |= {word: Value(self.home[word]) for word in changed}

    def first_case(self, statement: ast.Match, rest: Statements) -> Term:
        """If its pattern fits, the first case is an `if` on its guard."""
        first, *others = statement.cases
        otherwise = with_fields(statement, cases=others)
        self.home["_fits"] = False
        note = ast.Assign([ast.Name("_fits", ast.Store())], ast.Constant(True))
        self.execute(with_fields(statement, cases=[ast.match_case(first.pattern, None, [note])]))
        if not self.home["_fits"]:
            return self.run([otherwise, *rest], None)
        guarded = ast.If(
            first.guard or ast.Constant(True), first.body, [otherwise] if others else []
        )
        return self.run([ast.copy_location(guarded, statement), *rest], None)

    def later(self, statements: Statements, waiting: Local) -> Term:
        """The statements as a function of their own, which is called when the waiting is over."""
        local = {**self.known, **waiting}
        own = own_names(self.definition) | self.definition.outer | {"_value"}
        words = sorted(
            names_read(*statements) & own & local.keys(), key=lambda word: (word in waiting, word)
        )
        title = (
            f"{self.definition.name.partition('_from_line_')[0]}_from_line_{statements[0].lineno}"
        )
        changes = {
            "name": title,
            "args": parameters(words),
            "body": list(statements),
            "decorator_list": [],
        }
        definition = with_fields(
            self.definition, **changes, whole=getattr(self.definition, "whole", self.definition)
        )
        key = (ast.dump(definition), id(self.function.__globals__))
        if key not in self.rests:
            made: dict[str, Any] = {}
            exec(
                compiled(ast.Module([definition], []), definition.file),
                self.function.__globals__,
                made,
            )
            self.rests[key] = made[title]
            made[title]._definition = definition
        return call(Value(self.rests[key]), *(local[word] for word in words))


def is_of_names(target: Term) -> bool:
    return not any(isinstance(part, ast.Attribute | ast.Subscript) for part in ast.walk(target))


def operand_of(statement: Any) -> Term:
    """The part of a statement that Python works out before the statement does anything."""
    match statement:
        case ast.Expr(ast.Call(ast.Attribute(ast.Name()), [operand], [])):
            return None if isinstance(operand, ast.Starred) else operand
        case ast.Match(operand) | ast.Assign(value=operand) | ast.AugAssign(value=operand):
            return operand
    return None


def with_operand(statement: Any, old: Term, new: Term) -> Any:
    if isinstance(statement, ast.Expr):
        return with_fields(statement, value=replaced(statement.value, old, new))
    return replaced(statement, old, new)
