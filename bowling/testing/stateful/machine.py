"""Stateful testing: Hypothesis chooses calls on several games, and the pure core is the model."""

import inspect
from collections.abc import Callable
from typing import Any, NoReturn

from hypothesis import strategies as st
from hypothesis.stateful import Bundle, RuleBasedStateMachine, initialize, precondition, rule

from bowling.core.rules import TEN_PIN, Rolls, Rules
from bowling.core.scoring import score
from bowling.errors.quoting import brief, is_not
from bowling.testing.aims import gutters_from
from bowling.testing.arguments import check_rules, invalid
from bowling.testing.calling.answers import is_refusal
from bowling.testing.calling.usual import ONE_GAME, call_of, clean_slate_of
from bowling.testing.drawing.strategies import games
from bowling.testing.stateful.subject import GameUnderTest
from bowling.watching.shared_state import Undo
from bowling.watching.timer import Timer

MOST_GAMES = 3  # With more games, too few of them would be finished.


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
    timer = Timer(ONE_GAME)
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
        """`roll` may refuse the ball, or may leave it to `score` to refuse the whole game."""
        at = game.at
        counts = [pins for pins in (*range(self.game_rules.pins + 2), -1) if pins not in at.legal]
        pins = data.draw(st.sampled_from(counts), label="illegal pins")
        if not game.offer((pins,), is_legal=False):
            return
        nearest = min(max(pins, 0), at.standing)
        rest = () if at.is_over else gutters_from(at.after[nearest], game.rules)
        if game.offer(rest) and not is_refusal(game.ask()):
            self.fail(f"The ball of {pins} is illegal, but neither roll nor score refused it.")
        game.start_again()
