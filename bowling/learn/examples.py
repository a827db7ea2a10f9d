"""What can be wrong with a teacher's examples."""

from collections.abc import Collection, Sequence
from typing import Any

from bowling.errors.quoting import brief
from bowling.learn.demands import by_recursion
from bowling.learn.trials import Examples, name_of
from bowling.watching.attempts import Attempt
from bowling.watching.bytecode import takes
from bowling.watching.recursion import REAL_DEPTH

SHAPE = "Each example is (arguments, wanted), with the arguments in a tuple: ((rolls,), 7)."
TOO_SHALLOW = (
    "The examples of this exercise are too small to show a recursion. "
    f"It needs an example with {REAL_DEPTH} items or more."
)


def badly_formed(examples: Any) -> str | None:
    if not isinstance(examples, Collection) or not examples:
        return f"This exercise needs a list of examples, and has {brief(examples)}. {SHAPE}"
    for number, example in enumerate(examples, start=1):
        match example:
            case [[*_], _]:
                continue
        return f"Example {number} of this exercise is badly formed: {brief(example)}. {SHAPE}"
    return None


def wrong_count(examples: Examples, answer: Any) -> str | None:
    """With one comma missing, the items of an argument are taken for the arguments."""
    counts = {len(arguments) for arguments, _ in examples}
    misfits = sorted(count for count in counts if callable(answer) and not takes(answer, count))
    if not misfits:
        return None
    fact = f"An example has {misfits[0]} arguments, and {name_of(answer)} cannot take that number."
    return f"{fact} Keep its parameters as they were. Or, if you wrote the examples: {SHAPE}"


def too_shallow(examples: Examples) -> bool:
    return all(size(value) < REAL_DEPTH for arguments, _ in examples for value in arguments)


def size(value: object) -> float:
    """How deep a recursion over it could go. We cannot tell for an object of another kind."""
    if isinstance(value, str):
        return len(value)
    if isinstance(value, list | tuple | set | dict):
        inner = [
            one
            for one in (value.values() if isinstance(value, dict) else value)
            if not isinstance(one, int | str)
        ]
        return len(value) + sum(map(size, inner))
    return abs(value) if isinstance(value, int) else 0 if value is None else REAL_DEPTH


def with_shallow_examples(attempts: Sequence[Attempt]) -> str | None:
    return by_recursion(attempts) and f"But I cannot tell how it works. {TOO_SHALLOW}"
