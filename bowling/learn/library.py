"""What the functions of Python, toolz and returns do: a small rule for each, with its reason.

A rule gets the arguments of a call, as terms. It gives the next term, or None if it does not apply.
"""

import ast
import math
from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial, reduce
from itertools import chain, islice
from typing import Any, NamedTuple, Protocol

from returns.maybe import Maybe, Some
from returns.pipeline import flow, is_successful
from returns.result import Failure, Result, Success
from toolz import pipe
from toolz.functoolz import Compose

from bowling.learn.calls import Detail, DirectCall, as_given, innermost, opened
from bowling.learn.evaluation import unpacked, value_of
from bowling.learn.terms import (
    COMPREHENSION,
    Lazy,
    Local,
    Term,
    Value,
    call,
    is_value,
    items,
    name,
    over,
    starred,
    substituted,
    with_fields,
)
from bowling.watching.inspection import takes

MOST_ITEMS = 50  # More would not fit in a line, so then the call is worked out in one step.
TAKE_EVERY_ITEM = (sum, tuple, list, set, frozenset, dict, max, min, sorted, math.prod, Counter)
TRACKS = {"map": True, "bind": True, "alt": False, "lash": False}  # Does it run on a success?


class Step(NamedTuple):
    term: Term
    reason: str = ""


class Stepper(Protocol):
    """The rules need just this much of the stepper."""

    def simplified(self, term: Term, detail: Detail | None = None) -> Term: ...

    def with_names(self, target: Term, value: Term, body: Callable[[Local], Term]) -> Term: ...


Rule = Callable[[Stepper], Step | None]


def rule_for(term: ast.Call) -> Rule | None:
    """The rule for a call whose parts are all values."""
    direct = as_given(term)
    function, arguments, keywords = direct
    owner, method = getattr(function, "__self__", None), getattr(function, "__name__", "")
    if isinstance(function, partial):
        return lambda _: partial_rule(direct)
    if isinstance(function, Compose):
        return lambda _: compose_rule(direct)
    if isinstance(owner, Result | Maybe) and method in TRACKS and len(arguments) == 1:
        return lambda _: track_rule(owner, method, *arguments)
    if method == "do" and owner in (Result, Maybe) and len(arguments) == 1:
        return lambda stepper: do_rule(stepper, term, *arguments)
    function, arguments, keywords = innermost(direct)
    for known, rule in RULES:
        if function is known and not keywords and takes(rule, 1 + len(arguments)):
            return lambda stepper: rule(stepper, *arguments)
    return None


def as_call(direct: DirectCall) -> Term:
    keywords = [ast.keyword(word, one) for word, one in direct.keywords.items()]
    return ast.Call(Value(direct.function), direct.arguments, keywords)


def partial_rule(direct: DirectCall) -> Step:
    return Step(as_call(opened(direct) or direct), "partial puts in the arguments that it keeps")


def compose_rule(direct: DirectCall) -> Step:
    first = as_call(direct._replace(function=direct.function.first))
    term = through(first, map(Value, direct.function.funcs))
    return Step(term, "compose gives each result to the next function")


def pipe_rule(_: Stepper, value: Term, *functions: Term) -> Step:
    return Step(through(value, functions), "pipe gives each result to the next function")


def through(value: Term, functions: Iterable[Term]) -> Term:
    return reduce(lambda so_far, function: call(function, so_far), functions, value)


def reduce_rule(stepper: Stepper, step: Term, source: Term, *start: Term) -> Step | None:
    every = items_of(stepper, source)
    if every is None or not (every := [*start, *every]) or any(map(is_several, every)):
        return None
    term = reduce(lambda so_far, item: call(step, so_far, item), every)
    return Step(term, "reduce takes one step for each item, from the left")


def until_rule(function: Callable[..., bool], stepper: Stepper, source: Term) -> Step | None:
    """`any` is a row of `or`, and `all` is a row of `and`."""
    every = items_of(stepper, source) if isinstance(source, Lazy) else None
    if not every:
        return None
    tests = [call(Value(function), one.value) if is_several(one) else one for one in every]
    operator, truth = (ast.Or(), "true") if function is any else (ast.And(), "false")
    term = call(Value(bool), ast.BoolOp(operator, tests) if len(tests) > 1 else tests[0])
    return Step(term, f"{function.__name__} stops at the first item that is {truth}")


def track_rule(result: Any, method: str, function: Term) -> Step:
    kind = kind_of(result)
    if is_successful(result) != TRACKS[method]:
        return Step(Value(result), f"after {kind}, {method} skips")
    inside = Value(result.unwrap() if is_successful(result) else result.failure())
    if method in ("bind", "lash"):
        return Step(call(function, inside), f"{method} gives the value inside to its function")
    term = call(Value(type(result)), call(function, inside))
    return Step(term, f"{method} changes the value inside {kind}")


def do_rule(stepper: Stepper, whole: ast.Call, source: Term) -> Step | None:
    """The first `for` has its Result. We take the value out, and go on with the other `for`s."""
    if not isinstance(source, Lazy) or not isinstance(source.recipe, ast.GeneratorExp):
        return None
    first, *others = source.recipe.generators
    result, on_success = value_of(first.iter), value_of(whole.func).__self__.from_value(None)
    if first.ifs or not isinstance(result, Result | Maybe):
        return None
    if not is_successful(result):
        return Step(Value(result), f"after {kind_of(result)}, do skips the rest")
    rest = call(whole.func, ast.GeneratorExp(source.recipe.elt, others))
    rest = rest if others else call(Value(type(on_success)), source.recipe.elt)
    term = substituted(rest, unpacked(first.target, Value(result.unwrap())))
    return Step(stepper.simplified(term), f"do takes the value out of {kind_of(result)}")


def kind_of(result: Any) -> str:
    return (
        f"a {type(result).__name__}" if isinstance(result, Success | Failure | Some) else "Nothing"
    )


RULES: list[tuple[Any, Callable[..., Step | None]]] = [
    (pipe, pipe_rule),
    (flow, pipe_rule),
    (reduce, reduce_rule),
    (any, partial(until_rule, any)),
    (all, partial(until_rule, all)),
]


def takes_every_item(term: ast.Call) -> bool:
    """Is it a call such as `sum(map(f, items))`? Others, such as `next`, may stop early."""
    function = value_of(term.func)
    is_a_join = isinstance(getattr(function, "__self__", None), str) and function.__name__ == "join"
    is_known = is_a_join or any(function is one for one in TAKE_EVERY_ITEM)
    return is_known and bool(term.args) and isinstance(term.args[0], Lazy)


def as_a_list(stepper: Stepper, source: Term) -> Step | None:
    """An iterator or a comprehension, with a term for each of its items."""
    every = items_of(stepper, source, shows_tests=True)
    if every is None:
        return None
    return Step(items(every), "; ".join(dict.fromkeys(reasons_for(source))))


def reasons_for(source: Term) -> list[str]:
    """For an iterator over an iterator, the inner one comes first."""
    match maker_of(source):
        case DirectCall(maker, [_, inner, *_]) if maker is map:
            return [*reasons_for(inner), "map calls its function on each item"]
        case DirectCall(maker, [_, inner]) if maker is filter:
            return [*reasons_for(inner), "filter keeps the items that pass"]
    return []


def maker_of(source: Term) -> DirectCall | None:
    is_a_call = isinstance(source, Lazy) and isinstance(source.recipe, ast.Call)
    return innermost(as_given(source.recipe)) if is_a_call else None


def is_several(item: Term) -> bool:
    """Where we cannot yet know how many items there are, `*term` stands for them."""
    return isinstance(item, ast.Starred)


def items_of(stepper: Stepper, source: Term, shows_tests: bool = False) -> list[Term] | None:
    """A term for each item. `map(f, map(g, items))` gives `f(g(item))`, which is Python's order."""
    recipe = source.recipe if isinstance(source, Lazy) else source
    if isinstance(recipe, COMPREHENSION):
        return comprehension_items(stepper, recipe)
    match maker_of(source):
        case DirectCall(maker, [function, *sources], keywords) if maker is map and not keywords:
            return map_items(stepper, function, sources)
        case DirectCall(maker, [test, inner]) if maker is filter:
            return filter_items(stepper, test, inner, shows_tests)
    found = list(islice(value_of(source), MOST_ITEMS + 1))
    return None if len(found) > MOST_ITEMS else [Value(one) for one in found]


def map_items(stepper: Stepper, function: Term, sources: list[Term]) -> list[Term] | None:
    columns: list[Any] = [items_of(stepper, one) for one in sources]
    if None in columns or (len(columns) > 1 and any(map(is_several, chain(*columns)))):
        return None
    return [
        starred(call(Value(map), function, row[0].value))
        if is_several(row[0])
        else call(function, *row)
        for row in zip(*columns, strict=False)
    ]


def filter_items(
    stepper: Stepper, test: Term, source: Term, shows_tests: bool
) -> list[Term] | None:
    def if_it_passes(local: Local) -> Term:
        question = local["item"] if value_of(test) is None else call(test, local["item"])
        question = question if shows_tests else stepper.simplified(question, Detail.RECURSION)
        return only_if(question, items([local["item"]]))

    def kept(item: Term) -> Term:
        if is_several(item):
            return call(Value(filter), test, item.value)
        return stepper.with_names(with_fields(name("item"), ctx=ast.Store()), item, if_it_passes)

    every = items_of(stepper, source)
    return None if every is None else items([starred(kept(item)) for item in every]).elts


def only_if(test: Term, term: Term) -> Term:
    if is_value(test):
        return term if value_of(test) else items([])
    return ast.IfExp(test, term, items([]))


def comprehension_items(stepper: Stepper, whole: Term) -> list[Term] | None:
    """The items of a comprehension for a dict are its pairs."""
    first, *others = whole.generators
    item = ast.Tuple([whole.key, whole.value], ast.Load()) if hasattr(whole, "key") else whole.elt
    tests = first.ifs or [Value(True)]
    test = ast.BoolOp(ast.And(), tests) if len(tests) > 1 else tests[0]

    def one_turn(local: Local) -> Term:
        passes = stepper.simplified(substituted(test, local), Detail.RECURSION)
        if is_value(passes) and not value_of(passes):
            return items([])
        made = substituted(ast.GeneratorExp(item, others) if others else item, local)
        made = stepper.simplified(made)
        return only_if(passes, made if others else items([made]))

    def turns(source: Term) -> Term:
        if is_several(source):
            return over(ast.GeneratorExp(item, whole.generators), source.value)
        return stepper.with_names(first.target, source, one_turn)

    every = items_of(stepper, first.iter)
    return None if every is None else items([starred(turns(one)) for one in every]).elts
