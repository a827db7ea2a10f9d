"""One step of a substitution: a call becomes its function's body, or a part becomes its value."""

import ast
import inspect
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from typing import Any

from bowling.learn.bodies import Body, Rests, arguments_by_name
from bowling.learn.calls import Detail, DirectCall, Recursions, as_given, innermost
from bowling.learn.definitions import definition_of, why_not_entered
from bowling.learn.evaluation import unpacked, value_of, worked_out
from bowling.learn.library import Step, as_a_list, rule_for, takes_every_item
from bowling.learn.terms import (
    COMPREHENSION,
    FRAGMENT,
    Closure,
    Items,
    Lazy,
    Local,
    Term,
    Value,
    Where,
    at_next_part,
    call,
    every_part,
    free_names,
    is_finished,
    is_value,
    name,
    names_set_by,
    needed_first,
    replaced,
    substituted,
    with_fields,
    with_parts,
)
from bowling.watching.ownership import is_a_students_home

NO_RETURN = "no `return` is reached, so it gives None"


class Stepper:
    """It enters the student's functions, and those of the `module` that the first call is in."""

    def __init__(self, recursions: Recursions, module: str | None) -> None:
        self.recursions, self.module = recursions, module
        self.rests: Rests = {}
        self.waiting: set[str] = set()  # The names that wait in this line.
        self.asked: list[tuple[Any, list[Any]]] = []  # The calls that a cache has seen.
        self.lacks_a_return: Term = None  # A statement whose value should have been returned.

    def step(self, line: Term, is_first: bool = False) -> Step:
        """The next line, and the reason for it."""
        wheres = (part for part in ast.walk(line) if isinstance(part, Where))
        self.waiting = {word for where in wheres for word in names_set_by(where.target)}
        reasons = []

        def change(part: Term) -> Term:
            term, reason = self.step_of(part, part is line, is_first)
            reasons.append(reason)
            return term

        return Step(at_next_part(line, change), reasons[0])

    def step_of(self, part: Term, is_the_line: bool, is_first: bool) -> Step:
        """What a part becomes, once all that it needs has a value."""
        match part:
            case ast.Call():
                return self.step_of_call(part, is_the_line, is_first)
            case Where():
                return Step(
                    self.simplified(substituted(part.body, unpacked(part.target, part.value)))
                )
            case Lazy():
                return as_a_list(self, part) or Step(Value(list(value_of(part))))
            case ast.ListComp() | ast.SetComp() | ast.DictComp() if found := as_a_list(self, part):
                maker = {ast.SetComp: set, ast.DictComp: dict}.get(type(part))
                return Step(call(Value(maker), found.term)) if maker else found
        left = chosen(part)
        return Step(self.simplified(left) if left else worked_out(part))

    def step_of_call(self, part: ast.Call, is_the_line: bool, is_first: bool) -> Step:
        if (rule := rule_for(part)) and (found := rule(self)):
            return found
        if takes_every_item(part) and (found := as_a_list(self, part.args[0])):
            return Step(replaced(part, part.args[0], found.term), found.reason)
        direct = innermost(as_given(part))
        if not self.is_theirs(direct.function) or not fits(direct):
            return Step(worked_out(part))
        if why := why_not_entered(direct.function):
            is_worth_saying = is_the_line or self.recursions.is_in(part.func, Detail.RECURSION)
            return Step(worked_out(part), f"in one step: {why}" if is_worth_saying else "")
        if self.is_cached(as_given(part)):
            return Step(worked_out(part), "the cache has this answer")
        return self.entered(direct, is_the_line, is_first)

    def is_theirs(self, function: Any) -> bool:
        if not inspect.isfunction(function):
            return False
        home = function.__globals__
        return is_a_students_home(home) or home.get("__name__") == self.module

    def is_cached(self, direct: DirectCall) -> bool:
        if not hasattr(direct.function, "cache_clear"):
            return False
        self.asked.append(
            (direct.function, list(map(value_of, [*direct.arguments, *direct.keywords.values()])))
        )
        return self.asked[-1] in self.asked[:-1]

    def entered(self, direct: DirectCall, is_the_line: bool, is_first: bool) -> Step:
        """The less else there is to show, the more detail we keep of the function's body."""
        definition = definition_of(direct.function)
        if getattr(definition, "whole", definition) in self.recursions.circles:
            detail, for_tests = Detail.GIVEN, Detail.RECURSION
        elif is_the_line:
            detail, for_tests = Detail.HELPERS, Detail.RECURSION
        else:
            detail, for_tests = Detail.RULES, Detail.NOTHING
        body = Body(direct, self, self.rests, detail, for_tests)
        term = body.term()
        if is_first and is_value(term):
            term = Body(direct, self, self.rests, None, for_tests).term()
        if body.has_no_return and body.thrown_away:
            self.lacks_a_return = self.lacks_a_return or (direct.function, body.thrown_away)
        return Step(term, NO_RETURN if body.has_no_return else "")

    def simplified(self, term: Term, detail: Detail | None = None) -> Term:
        """Work out every part that can be, but for the calls that are shown at this detail."""
        if is_value(term):
            return term
        if detail is None:
            is_recursive = self.recursions.is_in(term, Detail.RECURSION)
            detail = Detail.GIVEN if is_recursive else Detail.HELPERS
        first = needed_first(term)
        term = with_parts(term, lambda one: self.simplified(one, detail) if one in first else one)
        first = needed_first(term)
        if not isinstance(term, FRAGMENT | Items) and all(map(is_finished, first)):
            with suppress(Exception):  # A part that raises stays, until it is its turn.
                if left := chosen(term):
                    return self.simplified(left, detail)
                if not free_names(term) and not self.is_shown(term, detail):
                    return worked_out(term)
        # Python may never come to the other parts, so we call no function of the student's there.
        careful = max(detail, Detail.HELPERS)
        return with_parts(term, lambda one: one if one in first else self.simplified(one, careful))

    def is_shown(self, term: Term, detail: Detail) -> bool:
        """Does this term, which could be worked out now, get a step of its own?"""
        is_in = self.recursions.is_in
        if isinstance(term, Closure):
            return detail is Detail.LAMBDAS
        if isinstance(term, ast.GeneratorExp) or detail is Detail.NOTHING:
            return False
        if isinstance(term, COMPREHENSION | Where):
            return is_in(term, detail)
        if any(
            isinstance(one, ast.Starred) and isinstance(one.value, Lazy) and is_in(one, detail)
            for one in needed_first(term)
        ):
            return True
        if not isinstance(term, ast.Call):
            return False
        direct = innermost(as_given(term))
        if direct.function is map or direct.function is filter:
            return False  # To make an iterator does nothing yet.
        if takes_every_item(term) or direct.function is any or direct.function is all:
            return is_in(term.args[0], detail) and isinstance(term.args[0], Lazy)
        if rule_for(term):
            return detail >= Detail.RULES or is_in(term, detail)
        gets_a_function = any(callable(getattr(one, "value", None)) for one in term.args)
        is_higher_order = gets_a_function and self.is_theirs(direct.function)
        is_a_rest = hasattr(definition_of(direct.function), "whole")
        return is_in(term.func, detail) or is_a_rest or (is_higher_order and detail >= Detail.RULES)

    def with_names(self, target: Term, value: Term, body: Callable[[Local], Term]) -> Term:
        """`target = value`, and then the body. If the value is not known yet, its names wait."""
        local = None
        if is_value(value) or (isinstance(value, ast.Name) and isinstance(target, ast.Name)):
            with suppress(Exception):
                local = unpacked(target, value)
        if local is not None:
            return body(local)
        fresh = {word: self.free_name(word) for word in names_set_by(target)}
        term = body({word: name(new) for word, new in fresh.items()})
        if isinstance(target, ast.Name) and can_take_its_place(fresh[target.id], term):
            self.waiting.remove(fresh[target.id])
            return substituted(term, {fresh[target.id]: value})
        return Where(renamed(target, fresh), value, term)

    def free_name(self, word: str) -> str:
        numbered = (f"{word}_{number}" for number in count(2))
        free = (
            word
            if word not in self.waiting
            else next(one for one in numbered if one not in self.waiting)
        )
        self.waiting.add(free)
        return free


def fits(direct: DirectCall) -> bool:
    """If the arguments do not fit, Python raises, or a curried function waits for more."""
    with suppress(TypeError):
        arguments_by_name(direct)
        return True
    return False


def chosen(term: Term) -> Term:
    """What is left of a choice when its first part is known. None if the term is no choice."""
    match term:
        case ast.IfExp(test, if_true, if_false):
            return if_true if value_of(test) else if_false
        case ast.BoolOp(operator, [first, *others]):
            if bool(value_of(first)) == isinstance(operator, ast.Or):
                return first
            return ast.BoolOp(operator, others) if others[1:] else others[0]
        case ast.Compare(left, [operator, *more], [right, *others]) if more:
            holds = worked_out(ast.Compare(left, [operator], [right]))
            return ast.Compare(right, more, others) if value_of(holds) else holds
    return None


def can_take_its_place(word: str, body: Term) -> bool:
    """A value can replace its name if that is used just once, and the calls keep their order."""
    uses = [one for one in ast.walk(body) if isinstance(one, ast.Name) and one.id == word]
    return len(uses) == 1 and comes_first(word, body)


def comes_first(word: str, term: Term) -> bool:
    for part in needed_first(term):
        if word in free_names(part):
            return comes_first(word, part)
        if has_a_call(part):
            return False
    return isinstance(term, ast.Name)


def has_a_call(term: Term) -> bool:
    return any(isinstance(part, ast.Call) for part in every_part(term))


def renamed(target: Term, fresh: dict[str, str]) -> Term:
    if isinstance(target, ast.Name):
        return with_fields(target, id=fresh[target.id])
    return with_parts(target, lambda part: renamed(part, fresh))
