"""One object of the class under test, beside the rolls that it should hold: its model.

Every call is written down as a line of Python, so that a failure can be told as a short script.
"""

from collections.abc import Callable
from typing import Any

from returns.maybe import Maybe
from returns.pipeline import is_successful
from returns.result import Result

from bowling.core.position import Position, position_after
from bowling.core.rules import Rolls, Rules
from bowling.errors.quoting import brief, raised
from bowling.testing.calling.answers import Answer, answer, unwrapped


class GameUnderTest:
    """`roll` may change the object, or return the next game. `score` may be a property."""

    def __init__(self, cls: Callable[[], Any], name: str, rules: Rules, script: list[str]) -> None:
        self.cls, self.name, self.rules, self.script = cls, name, rules, script
        self.call = "{game}.roll({pins})"
        self.start_again()

    def start_again(self) -> None:
        self.script.append(f"{self.name} = {getattr(self.cls, '__name__', 'Game')}()")
        self.game = self.cls()
        self.rolls: Rolls = ()

    def __repr__(self) -> str:
        return self.name

    @property
    def at(self) -> Position:
        return position_after(self.rolls, self.rules)

    def offer(self, balls: Rolls, is_legal: bool = True) -> bool:
        """Roll the balls until one is refused. Were they all taken?"""
        for count, pins in enumerate(balls):
            if refusal := self.refusal_of(pins, is_legal):
                self.write_down(balls[:count])
                self.script.append(f"{self.name}.roll({pins})  # {refusal}")
                return False
        self.write_down(balls)
        return True

    def refusal_of(self, pins: int, is_legal: bool) -> str | None:
        """Roll one ball. Gives what `roll` did to refuse it, or None if it took it."""
        try:
            after = self.game.roll(pins)
        except Exception as error:
            return f"raised {raised(error)}"
        if isinstance(after, Result | Maybe) and not is_successful(after):
            return f"returned {brief(after)}"
        if after is False and not is_legal:  # After a legal ball, False may mean "not over".
            return "returned False"
        if type(unwrapped(after)) is type(self.game) and unwrapped(after) is not self.game:
            self.game = unwrapped(after)
            self.call = "{game} = {game}.roll({pins})" + ("" if after is self.game else ".unwrap()")
        return None

    def write_down(self, balls: Rolls) -> None:
        if len(balls) == 1:
            self.script.append(self.call.format(game=self, pins=balls[0]))
        elif balls:
            self.script.append(
                f"for pins in {list(balls)}: {self.call.format(game=self, pins='pins')}"
            )

    def ask(self) -> Answer:
        """The score that the object gives now, or what it does instead."""
        call = "()" if callable(getattr(type(self.game), "score", None)) else ""

        def score() -> Any:
            value = self.game.score
            return value() if callable(value) else value

        given = answer(score)
        self.script.append(f"{self.name}.score{call}  # {'gave ' * isinstance(given, int)}{given}")
        return given
