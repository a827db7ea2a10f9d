"""Stateful testing: Hypothesis chooses calls on several games, and the pure core is the model.

Every call is written down as a line of Python, so that a failure can be told as a short script.
"""

import inspect
from collections.abc import Callable
from random import Random
from typing import Any, NoReturn

from hypothesis import strategies as st
from hypothesis.stateful import Bundle, RuleBasedStateMachine, initialize, precondition, rule
from returns.maybe import Maybe
from returns.pipeline import is_successful
from returns.result import Result

from bowling.core.position import Position, advance
from bowling.core.replay import position_after
from bowling.core.rules import TEN_PIN, Rolls, Rules
from bowling.core.scoring import score
from bowling.errors.quoting import brief, is_not, raised
from bowling.testing.answers import Answer, answer, is_refusal, unwrapped
from bowling.testing.arguments import check_rules, invalid
from bowling.testing.calls import SECONDS_FOR_A_GAME, call_of, clean_slate_of
from bowling.testing.fixed_games import gutters_from
from bowling.testing.strategies import games, with_a_fault
from bowling.watching.limits import Timer
from bowling.watching.state import Undo

MOST_GAMES = 3  # With more games, too few of them would be finished.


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


def state_machine(
    cls: type, *, validation: bool = False, rules: Rules = TEN_PIN
) -> type[RuleBasedStateMachine]:
    """A state machine for a class with `roll(pins)` and `score()`.

    With `validation`, it also offers illegal balls, and asks for the score in the middle of a game.
    In a test file, write `TestGame = state_machine(Game).TestCase`.
    """
    check_rules(rules)
    if not inspect.isclass(cls) or not callable(getattr(cls, "roll", None)):
        raise invalid("cls", cls, is_not(brief(cls), "a class with roll and score"))
    timer = Timer(SECONDS_FOR_A_GAME)
    undo = clean_slate_of([call_of(cls, timer)], [cls], rules, timer)
    base = ValidatingMachine if validation else GameMachine
    settings = {"make": staticmethod(cls), "game_rules": rules, "undo": staticmethod(undo)}
    return type(f"{cls.__name__}Machine", (base,), settings)


class GameMachine(RuleBasedStateMachine):
    """Legal balls for several games in any order, and the score of each once it is over."""

    make: Callable[[], Any]
    game_rules: Rules
    undo: Undo
    alive: Bundle[GameUnderTest] = Bundle("game")

    def __init__(self) -> None:
        super().__init__()
        self.undo()
        self.script: list[str] = []
        self.count = 0

    def teardown(self) -> None:
        self.undo()

    @initialize(target=alive)
    def first_game(self) -> GameUnderTest:
        return self.new_game()

    @precondition(lambda self: self.count < MOST_GAMES)
    @rule(target=alive)
    def another_game(self) -> GameUnderTest:
        return self.new_game()

    @rule(game=alive, data=st.data())
    def roll(self, game: GameUnderTest, data: st.DataObject) -> None:
        """One legal ball."""
        if not game.at.is_over:
            self.bowl(game, (data.draw(st.sampled_from(game.at.legal), label="pins"),))

    @rule(game=alive, data=st.data())
    def roll_some(self, game: GameUnderTest, data: st.DataObject) -> None:
        """Several legal balls, so that the other rules also meet the last frames."""
        rest = self.draw_the_rest(game, data)
        self.bowl(game, rest[: data.draw(st.integers(0, len(rest)), label="how many")])

    @rule(game=alive, data=st.data())
    def finish_and_score(self, game: GameUnderTest, data: st.DataObject) -> None:
        """The rest of the game, if there is any, and then its score."""
        self.bowl(game, self.draw_the_rest(game, data))
        expected = score(game.rolls, rules=self.game_rules).unwrap()
        if game.ask() != expected:
            self.fail(f"The score of {game} should be {expected}.")

    def new_game(self) -> GameUnderTest:
        self.count += 1
        return GameUnderTest(self.make, f"game_{self.count}", self.game_rules, self.script)

    def draw_the_rest(self, game: GameUnderTest, data: st.DataObject) -> Rolls:
        if game.at.is_over:
            return ()
        whole = games(rules=self.game_rules, starting_with=game.rolls)
        return data.draw(whole, label="whole game")[len(game.rolls) :]

    def bowl(self, game: GameUnderTest, balls: Rolls) -> None:
        if not game.offer(balls):
            self.fail("That ball is legal, and should be taken.")
        game.rolls += balls

    def fail(self, problem: str) -> NoReturn:
        raise AssertionError("\n".join(["After these steps:", *self.script, problem]))


class ValidatingMachine(GameMachine):
    """Also the calls that a careless user makes. None of them may spoil a later answer."""

    @rule(game=GameMachine.alive)
    def score_early(self, game: GameUnderTest) -> None:
        """To raise and to give a running total are both right, so the answer is not judged."""
        if not game.at.is_over:
            game.ask()

    @rule(game=GameMachine.alive, data=st.data())
    def roll_an_illegal_ball(self, game: GameUnderTest, data: st.DataObject) -> None:
        at = game.at
        counts = [pins for pins in (*range(self.game_rules.pins + 2), -1) if pins not in at.legal]
        self.must_refuse(game, data.draw(st.sampled_from(counts), label="illegal pins"))

    @rule(game=GameMachine.alive, dice=st.randoms())
    def roll_on_to_an_illegal_ball(self, game: GameUnderTest, dice: Random) -> None:
        """Some faults can come only after a rare last frame, so we make for those too."""
        rolls, bad, _ = with_a_fault(dice, game.rolls, self.game_rules)
        self.bowl(game, rolls[len(game.rolls) :])
        self.must_refuse(game, bad if type(bad) is int else -1)

    def must_refuse(self, game: GameUnderTest, pins: int) -> None:
        """`roll` may refuse the ball, or may leave it to `score` to refuse the whole game."""
        at = game.at
        if not game.offer((pins,), is_legal=False):
            return
        nearest = min(max(pins, 0), at.standing)
        rest = () if at.is_over else gutters_from(advance(at, nearest), game.rules)
        if game.offer(rest) and not is_refusal(game.ask()):
            self.fail(f"The ball of {pins} is illegal, but neither roll nor score refused it.")
        game.start_again()
