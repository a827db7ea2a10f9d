"""A model of a bowler. Each ball depends only on the pins standing, and on nothing before."""

import random
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from math import comb, prod
from numbers import Integral, Real
from typing import Any

from returns.pipeline import is_successful
from returns.result import Failure, Result, Success

from bowling.core.inputs import is_source, problem_with_rules
from bowling.core.position import Position, advance, start
from bowling.core.replay import with_positions
from bowling.core.rules import TEN_PIN, Rules
from bowling.core.validation import validate
from bowling.errors import BowlingError, WithReason
from bowling.errors.quoting import brief, is_not
from bowling.explore.counting import Futures, futures, too_large_to_count
from bowling.show.markup import table

Chances = tuple[float, ...]  # For 0 pins, 1 pin, and so on up to all that stand.

EACH_PIN = 0.7  # In `from_rates`, how likely each pin is to fall to a ball that leaves some.
STEADINESS = 1.5  # How alike its balls are. docs/odds.md says how it was chosen.
SKILLS = 2**16  # `from_average` chooses among so many chances for a pin, by halving.


@dataclass(frozen=True)
class BadModel(WithReason):
    """Facts from which no bowler can be made, or a match with a player who has none."""


@dataclass(frozen=True, repr=False)
class Bowler:
    """The chances of the first ball, and in `second[n]` those of a later ball at `n` pins.

    The bowler plays by `rules`, unless asked to play another game with as many pins.
    """

    first: Chances
    second: tuple[Chances, ...]
    rules: Rules = field(default=TEN_PIN, kw_only=True)

    @staticmethod
    def uniform(*, rules: Rules = TEN_PIN) -> "Bowler":
        """Every legal count is as likely as any other. Raises `ValueError` for bad rules."""
        if error := problem_with_rules(rules):
            raise ValueError(str(error))
        return modelled(lambda is_first, standing, pins: 1, rules)

    @staticmethod
    def from_rates(
        strike: float, spare: float, *, rules: Rules = TEN_PIN
    ) -> Result["Bowler", BowlingError]:
        """A bowler who strikes with this share of first balls, and clears with this of later ones.

        >>> Bowler.from_rates(strike=0.3, spare=0.5)
        <Success: <Bowler: 30% strikes, 50% spares>>
        """
        if error := problem_with_rules(rules):
            return Failure(error)
        for name, rate in (("strike", strike), ("spare", spare)):
            if not isinstance(rate, Real) or not 0 <= float(rate) <= 1:
                return Failure(BadModel(is_not(brief(rate), f"a {name} rate from 0 to 1")))

        def chance(is_first: bool, standing: int, pins: int) -> float:
            good = strikes(rules) if is_first else [standing]
            rate = float(strike if is_first else spare)
            by_luck = sum(binomial(standing, count) for count in good)
            share = rate / by_luck if pins in good else (1 - rate) / (1 - by_luck)
            return share * binomial(standing, pins)

        return Success(modelled(chance, rules))

    @staticmethod
    def from_average(average: float, *, rules: Rules = TEN_PIN) -> Result["Bowler", BowlingError]:
        """A bowler with this mean score, for whom we know no more.

        We assume one skill for every ball, first or second: the mean share of the standing pins
        that fall. Some balls are good and some are bad, about as much as those of casual bowlers.

        >>> Bowler.from_average(170)
        <Success: <Bowler: 40% strikes, 58% spares>>
        """
        if error := problem_with_rules(rules) or too_large_to_count(rules):
            return Failure(error)

        def with_skill(each_pin: float) -> Bowler:
            return modelled(
                lambda is_first, standing, pins: beta_binomial(standing, pins, each_pin), rules
            )

        def mean_at(step: int) -> float:
            chances = futures_of(with_skill(step / SKILLS), rules)(1, ())
            return sum(score * chance for score, chance in chances.items())

        worst, best = mean_at(0), mean_at(SKILLS)
        if not isinstance(average, Real) or not worst <= float(average) <= best:
            return Failure(
                BadModel(is_not(brief(average), f"an average from {worst:g} to {best:g}"))
            )
        return Success(with_skill(bisect_left(range(SKILLS), float(average), key=mean_at) / SKILLS))

    @staticmethod
    def fit(
        games: Iterable[Iterable[int]], *, rules: Rules = TEN_PIN
    ) -> Result["Bowler", BowlingError]:
        """The bowler of these games, whole or not: each ball is as likely as it was common.

        Of a table or of a sheet's records, the rows that were refused are left out.
        One imagined ball is shared among the counts of each table, so that none is impossible.
        """
        usable = games_to_fit(games)
        if not is_successful(usable):
            return Failure(usable.failure())
        seen: Counter[tuple[bool, int, int]] = Counter()
        for game in usable.unwrap():
            if not is_successful(checked := validate(game, rules)):
                return Failure(checked.failure())
            balls = with_positions(checked.unwrap().rolls, rules)
            seen.update((not at.rack, at.standing, pins) for at, pins in balls)
        if not seen:
            return Failure(BadModel("There are no balls to fit. Give a list of games of rolls."))
        return Success(modelled(lambda first, n, pins: seen[first, n, pins] + 1 / (n + 1), rules))

    def balls(self, seed: int, *, rules: Rules | None = None) -> Iterator[int]:
        """Game after game without end, as a source for `take_game`. A seed gives the same games.

        Raises `ValueError` for rules that this bowler cannot play by.
        """
        rules = self.rules if rules is None else rules
        if error := problem_with_bowler(self, rules):
            raise ValueError(str(error))
        return endless_balls(
            self, rules, random.Random(int(seed) if isinstance(seed, Integral) else seed)
        )

    def __repr__(self) -> str:
        rack, leaves = self.rules.pins, self.first[: strikes(self.rules).start]
        strike = sum(self.first[len(leaves) :])
        spares = sum(chance * self.second[rack - pins][-1] for pins, chance in enumerate(leaves))
        return f"<Bowler: {strike:.0%} strikes, {spares / (sum(leaves) or 1):.0%} spares>"

    def _repr_html_(self) -> str:
        rows = {"First ball": self.first}
        rows |= {f"Second, {n} left": self.second[n] for n in range(self.rules.pins, 0, -1)}
        cells = ([name, *(f"{chance:.0%}" for chance in row)] for name, row in rows.items())
        return table(["Pins down", *map(str, range(len(self.first)))], cells)


def games_to_fit(games: Any) -> Result[list[Any], BowlingError]:
    """The rolls of each game. If every row was refused, the reason for the first."""
    if hasattr(games, "columns"):
        if "rolls" not in games.columns:
            return Failure(
                BadModel("This table has no rolls. Give a games_table or a frames_table.")
            )
        rows = games.to_dict("records")
        read = [(rolls_in(row["rolls"]), row.get("error"), row.get("line_number")) for row in rows]
    elif is_source(games):
        read = [
            (getattr(game, "rolls", game), error_of(game), getattr(game, "line_number", None))
            for game in games
        ]
    else:
        return Failure(BadModel(is_not(brief(games), "a list of games")))
    usable = [rolls for rolls, error, _ in read if not isinstance(error, str)]
    if read and not usable:
        _, error, line = read[0]
        return Failure(BadModel(f"No row can be fitted. Line {line}: {error}"))
    return Success(usable)


def rolls_in(cell: Any) -> Any:
    """A table that was saved, and read back, has its tuples as text."""
    if isinstance(cell, str) and re.fullmatch(r"[(\[][0-9, ]*[)\]]", cell):
        return tuple(map(int, re.findall("[0-9]+", cell)))
    return cell


def error_of(game: object) -> str | None:
    result = getattr(game, "result", None)
    return str(result.failure()) if isinstance(result, Failure) else None


def problem_with_bowler(bowler: object, rules: Rules) -> BowlingError | None:
    """Why this cannot play a game by these rules."""
    if not isinstance(bowler, Bowler):
        return BadModel(is_not(brief(bowler), "a Bowler"))
    if error := problem_with_rules(rules):
        return error
    if bowler.rules.pins != rules.pins:
        return BadModel(
            f"This Bowler aims at {bowler.rules.pins} pins, but the game has {rules.pins}. "
            "Give the same rules to both."
        )
    return None


def strikes(rules: Rules) -> range:
    """The counts of a first ball that are a strike."""
    return range(rules.no_tap or rules.pins, rules.pins + 1)


def binomial(standing: int, pins: int) -> float:
    """The chance of this count, if each pin falls or stands by itself."""
    return comb(standing, pins) * EACH_PIN**pins * (1 - EACH_PIN) ** (standing - pins)


def beta_binomial(standing: int, pins: int, each_pin: float) -> float:
    """The weight of this count, if the chance of each pin differs from one ball to the next."""
    falls, stands = STEADINESS * each_pin, STEADINESS * (1 - each_pin)
    fallen = prod(falls + n for n in range(pins))
    return comb(standing, pins) * fallen * prod(stands + n for n in range(standing - pins))


def next_ball(bowler: Bowler, at: Position) -> Chances:
    """The chance of each count for the next ball. A fill ball may count as a first ball."""
    return bowler.second[at.standing] if at.rack else bowler.first


def futures_of(bowler: Bowler, rules: Rules) -> Futures:
    return futures(lambda at, pins: next_ball(bowler, at)[pins], rules)


def endless_balls(bowler: Bowler, rules: Rules, dice: random.Random) -> Iterator[int]:
    at = start(rules)
    while True:
        (pins,) = dice.choices(at.legal, next_ball(bowler, at))
        yield pins
        at = advance(at, pins)
        if at.is_over:
            at = start(rules)


def modelled(weight: Callable[[bool, int, int], float], rules: Rules) -> Bowler:
    """The bowler whose chances are in proportion to `weight(is_first, standing, pins)`."""

    def chances(is_first: bool, standing: int) -> Chances:
        weights = [weight(is_first, standing, pins) for pins in range(standing + 1)]
        return tuple(one / sum(weights) for one in weights)

    later = (chances(False, standing) for standing in range(1, rules.pins + 1))
    return Bowler(chances(True, rules.pins), ((), *later), rules=rules)
