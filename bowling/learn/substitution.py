"""One step of a substitution: a call becomes its function's body, or a part becomes its value."""

import ast
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import bowling.learn.terms as terms
from bowling.learn.terms import CannotShow, Names, Term, is_value, names_in, substituted
from bowling.watching.inspection import signature_of

Local = Mapping[str, Term]  # What each local name stands for.
LAZY = ("any", "all", "next", "do")  # They may leave calls in their generator unmade.


@dataclass(frozen=True)
class Stepper:
    """We step into the calls of the `recursive` names. Any other call is worked out at once."""

    names: Names
    recursive: frozenset[str]

    def step(self, part: Term) -> Term:
        """What a part becomes, once all that it needs has a value."""
        match part:
            case ast.Call(ast.Name(name)) if name in self.recursive:
                function = self.names[name]
                return self.body(statements_of(function), self.parameters(function, part))
            case ast.Call(ast.Lambda(body=body) as function):
                given = self.parameters(terms.value_of(function, self.names), part)
                return self.simplified(substituted(body, given))
        if chosen := self.chosen(part):
            return self.simplified(chosen)
        if hidden := names_in(part) & self.recursive:
            raise CannotShow(f"`{min(hidden)}` is called by another function, such as map or bind")
        return self.worked_out(part) or terms.as_value(part)

    def worked_out(self, term: Term) -> Term | None:
        """None for a part that has no value of its own, or none that can be written."""
        if isinstance(term, ast.expr) and not isinstance(term, ast.FormattedValue):
            with suppress(Exception):
                return terms.term_of(terms.value_of(term, self.names), self.names)
        return None

    def simplified(self, term: Term, unknown: frozenset[str] = frozenset()) -> Term:
        """Work out every part that waits for no recursive call, and for no `unknown` name."""
        if is_value(term) and not isinstance(term, ast.Lambda):
            return term
        if not names_in(term) & (self.recursive | unknown) and (value := self.worked_out(term)):
            return value
        match term:
            case ast.Call(ast.Name(name) | ast.Attribute(attr=name), [ast.GeneratorExp(), *_]):
                if name in LAZY and names_in(term) & self.recursive:
                    raise CannotShow(f"it calls itself inside `{name}`, which may stop early")
            case (
                ast.IfExp(first)
                | ast.BoolOp(values=[first, *_])
                | ast.ListComp(generators=[ast.comprehension(iter=first), *_])
                | ast.GeneratorExp(generators=[ast.comprehension(iter=first), *_])
            ) if not names_in(first) & (self.recursive | unknown):
                if chosen := self.chosen(term, unknown):
                    return self.simplified(chosen, unknown)
        inside = unknown | terms.own_names(term)
        return terms.with_parts(term, lambda part: self.simplified(part, inside))

    def chosen(self, term: Term, unknown: frozenset[str] = frozenset()) -> Term | None:
        """What is left of a choice or of a comprehension, when its first part is known."""
        match term:
            case ast.IfExp(test, if_true, if_false):
                return if_true if terms.value_of(test, self.names) else if_false
            case ast.BoolOp(operator, [first, *others]):
                if bool(terms.value_of(first, self.names)) == isinstance(operator, ast.Or):
                    return first
                return ast.BoolOp(operator, others) if others[1:] else others[0]
            case ast.ListComp(item, [loop, *inner]) | ast.GeneratorExp(item, [loop, *inner]):
                tested = {name for test in loop.ifs for name in names_in(test)}
                if names_in(term) & self.recursive and not tested & (self.recursive | unknown):
                    item = ast.Starred(ast.ListComp(item, inner)) if inner else item
                    return ast.List([substituted(item, local) for local in self.turns(loop)])
        return None

    def turns(self, loop: ast.comprehension) -> list[Local]:
        """The variables of a comprehension, for each item that passes its tests."""
        items = [terms.term_of(one, self.names) for one in terms.value_of(loop.iter, self.names)]
        turns = [self.captured(f"{ast.unparse(loop.target)} = _", item) for item in items]
        return [
            local
            for local in turns
            if all(terms.value_of(substituted(test, local), self.names) for test in loop.ifs)
        ]

    def captured(self, statement: str, subject: Term) -> Local:
        """The names that a statement sets. It knows the subject as `_`."""
        found = {"_": terms.value_of(subject, self.names)}
        exec(statement, self.names, found)
        return {name: terms.term_of(found[name], self.names) for name in found.keys() - {"_"}}

    def parameters(self, function: Any, call: ast.Call) -> Local:
        given: list[Term] = []
        for argument in call.args:
            if isinstance(argument, ast.Starred):
                items = terms.value_of(argument.value, self.names)
                given += [terms.term_of(item, self.names) for item in items]
            else:
                given.append(argument)
        keywords = {str(keyword.arg): keyword.value for keyword in call.keywords}
        bound = signature_of(function).bind(*given, **keywords)
        bound.apply_defaults()

        def as_term(one: Any) -> Term:
            if isinstance(one, tuple) and one and isinstance(one[0], ast.AST):  # For `*rolls`.
                return terms.as_value(ast.Tuple(list(one)))
            return one if isinstance(one, ast.AST) else terms.term_of(one, self.names)

        return {name: as_term(one) for name, one in bound.arguments.items()}

    def body(
        self, statements: list[Any], local: Local, unknown: frozenset[str] = frozenset()
    ) -> Term:
        """Some statements as one term. The `unknown` names wait for a recursive call."""

        def filled(term: Term) -> Term:
            return self.simplified(substituted(term, local), unknown)

        def is_known(term: Term) -> bool:
            return not names_in(term) & (self.recursive | unknown)

        first, *rest = statements or [ast.Return(None)]
        match first:
            case ast.Return(value):
                return filled(value or ast.Constant(None))
            case ast.Expr(ast.Constant()) | ast.Pass() | ast.Assert() | ast.Match(cases=[]):
                return self.body(rest, local, unknown)
            case ast.If(test, if_true, if_false) if is_known(test := filled(test)):
                branch = if_true if terms.value_of(test, self.names) else if_false
                return self.body(branch + rest, local, unknown)
            case ast.If(test, if_true, if_false):
                both = (self.body(branch + rest, local, unknown) for branch in (if_true, if_false))
                return ast.IfExp(filled(test), *both)
            case ast.Match(subject, [case, *others]) if is_known(subject := filled(subject)):
                rest = [ast.Match(subject, others), *rest]
                trial = f"match _:\n case {ast.unparse(case.pattern)}: _fits = True"
                if "_fits" in (found := self.captured(trial, subject)):
                    rest = [ast.If(case.guard or ast.Constant(True), case.body + rest[1:], rest)]
                return self.body(rest, {**local, **found}, unknown)
            case ast.AugAssign(ast.Name() as target, operator, value):
                plain = ast.Assign([target], ast.BinOp(target, operator, value))
                return self.body([plain, *rest], local, unknown)
            case ast.Assign([target], value) | ast.AnnAssign(target, _, ast.expr() as value):
                if not is_known(value := filled(value)):
                    return self.waiting(target, value, rest, local, unknown)
                if isinstance(target, ast.Name):
                    return self.body(rest, {**local, target.id: value}, unknown)
                found = self.captured(f"{ast.unparse(target)} = _", value)
                return self.body(rest, {**local, **found}, unknown)
            case ast.FunctionDef(name):
                raise CannotShow(f"no line can name `{name}`, which is inside another function")
        raise CannotShow(f"`{ast.unparse(first).splitlines()[0]}` cannot be part of an expression")

    def waiting(
        self, target: Term, value: Term, rest: list[Any], local: Local, unknown: frozenset[str]
    ) -> Term:
        """A name that waits for a call. If it is used twice, a lambda keeps it as one call."""
        is_one = isinstance(target, ast.Name)
        variables = [ast.unparse(one) for one in ([target] if is_one else target.elts)]
        outer = {name: local[name] for name in local.keys() - set(variables)}
        body = self.body(rest, outer, unknown | set(variables))
        uses = [one for one in ast.walk(body) if getattr(one, "id", None) in variables]
        if is_one and len(uses) == 1:
            return substituted(body, {target.id: value})
        function: Term = ast.parse(f"lambda {', '.join(variables)}: 0", mode="eval").body
        return ast.Call(
            ast.Lambda(function.args, body), [value if is_one else ast.Starred(value)], []
        )


def statements_of(function: Any) -> list[ast.stmt]:
    definition = terms.definition_of(function)
    if any(isinstance(node, ast.NamedExpr) for node in ast.walk(definition)):
        raise CannotShow("it gives a name with `:=`")
    is_lambda = isinstance(definition, ast.Lambda)
    return [ast.Return(definition.body)] if is_lambda else definition.body
