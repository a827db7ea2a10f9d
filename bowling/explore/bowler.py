"""A model of a bowler. Each ball depends only on the pins standing, and on nothing before."""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from math import comb
from numbers import Real

from returns.pipeline import is_successful
from returns.result import Failure, Result, Success

from bowling.core.frames import PINS
from bowling.core.position import START, Position, advance
from bowling.core.validation import is_source, validate
from bowling.errors import BowlingError, WithReason
from bowling.errors.quoting import brief
from bowling.notation.marks import is_fresh_rack, placed
from bowling.show.markup import table

Chances = tuple[float, ...]  # For 0 pins, 1 pin, and so on up to all that stand.

EACH_PIN = 0.7  # In `from_rates`, how likely each pin is to fall to a ball that leaves some.


@dataclass(frozen=True)
class BadModel(WithReason):
    """Facts from which no bowler can be made, or a match with a player who has none."""


@dataclass(frozen=True, repr=False)
class Bowler:
    """The chances of the first ball, and in `second[n]` those of a second ball at `n` pins."""

    first: Chances
    second: tuple[Chances, ...]

    @staticmethod
    def uniform() -> "Bowler":
        """Every legal count is as likely as any other."""
        return modelled(lambda is_first, standing, pins: 1)

    @staticmethod
    def from_rates(strike: float, spare: float) -> Result["Bowler", BowlingError]:
        """A bowler who strikes on this share of first balls, and spares on this share of seconds.

        >>> Bowler.from_rates(strike=0.3, spare=0.5)
        <Success: <Bowler: 30% strikes, 50% spares>>
        """
        for name, rate in (("strike", strike), ("spare", spare)):
            if not isinstance(rate, Real) or not 0 <= float(rate) <= 1:
                return Failure(BadModel(f"The {name} rate must be from 0 to 1, not {brief(rate)}."))

        def chance(is_first: bool, standing: int, pins: int) -> float:
            rate = float(strike if is_first else spare)
            binomial = comb(standing, pins) * EACH_PIN**pins * (1 - EACH_PIN) ** (standing - pins)
            return rate if pins == standing else (1 - rate) * binomial / (1 - EACH_PIN**standing)

        return Success(modelled(chance))

    @staticmethod
    def fit(games: Iterable[Iterable[int]]) -> Result["Bowler", BowlingError]:
        """The bowler of these games, whole or not: each ball is as likely as it was common.

        One imagined ball is shared among the counts of each table, so that none is impossible.
        """
        seen: Counter[tuple[bool, int, int]] = Counter()
        for game in games if is_source(games) else ():
            if not is_successful(rolls := validate(getattr(game, "rolls", game))):
                return Failure(rolls.failure())
            seen.update(
                (is_fresh_rack(at), at.standing, pins) for at, pins in placed(rolls.unwrap())
            )
        if not seen:
            return Failure(BadModel("There are no balls to fit. Give a list of games of rolls."))
        return Success(modelled(lambda first, n, pins: seen[first, n, pins] + 1 / (n + 1)))

    def balls(self, seed: int) -> Iterator[int]:
        """Game after game without end, as a source for `take_game`. A seed gives the same games."""
        dice, at = random.Random(seed), START
        while True:
            (pins,) = dice.choices(at.legal, next_ball(self, at))
            yield pins
            at = advance(at, pins) if advance(at, pins).legal else START

    def __repr__(self) -> str:
        leaves = self.first[:PINS]
        spares = sum(chance * self.second[PINS - pins][-1] for pins, chance in enumerate(leaves))
        return f"<Bowler: {self.first[PINS]:.0%} strikes, {spares / (sum(leaves) or 1):.0%} spares>"

    def _repr_html_(self) -> str:
        rows = {"First ball": self.first}
        rows |= {f"Second, {n} left": self.second[n] for n in range(PINS, 0, -1)}
        cells = ([name, *(f"{chance:.0%}" for chance in row)] for name, row in rows.items())
        return table(["Pins down", *map(str, range(PINS + 1))], cells)


def next_ball(bowler: Bowler, at: Position) -> Chances:
    """The chance of each count for the next ball. A fill ball may count as a first ball."""
    return bowler.first if is_fresh_rack(at) else bowler.second[at.standing]


def modelled(weight: Callable[[bool, int, int], float]) -> Bowler:
    """The bowler whose chances are in proportion to `weight(is_first, standing, pins)`."""

    def chances(is_first: bool, standing: int) -> Chances:
        weights = [weight(is_first, standing, pins) for pins in range(standing + 1)]
        return tuple(one / sum(weights) for one in weights)

    return Bowler(chances(True, PINS), ((), *(chances(False, n) for n in range(1, PINS + 1))))
