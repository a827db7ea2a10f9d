"""A request that cannot be met is Hypothesis's `InvalidArgument`, and names the argument."""

from collections.abc import Iterable

from returns.pipeline import is_successful

from bowling.core.inputs import problem_with_rules
from bowling.core.rules import Rules
from bowling.core.validation import LegalGame, validate
from bowling.errors.quoting import brief


def invalid(name: str, value: object, problem: object) -> Exception:
    from hypothesis.errors import InvalidArgument  # Slow to import.

    return InvalidArgument(f"{name}={brief(value)}: {problem}")


def check_rules(rules: Rules) -> None:
    if error := problem_with_rules(rules):
        raise invalid("rules", rules, error)


def legal_game(name: str, rolls: Iterable[int], rules: Rules) -> LegalGame:
    """The game, finished or not, that an argument holds."""
    check_rules(rules)
    checked = validate(rolls, rules)
    if not is_successful(checked):
        raise invalid(name, rolls, checked.failure())
    return checked.unwrap()
