"""The exact chances of each final score, and so of winning. Nothing is sampled."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import accumulate
from numbers import Real
from typing import Any, NamedTuple

from returns.iterables import Fold
from returns.result import Failure, Result, Success

from bowling.core.questions import max_score
from bowling.core.replay import with_positions
from bowling.core.rules import TEN_PIN, Rolls, Rules
from bowling.core.validation import validate
from bowling.errors import BowlingError
from bowling.errors.quoting import brief, folded, is_not
from bowling.explore.bowler import BadModel, Bowler, futures_of, problem_with_bowler
from bowling.explore.counting import too_large_to_count
from bowling.play.game import BowlingGame
from bowling.play.match import Match, Player, player_of
from bowling.show.markup import tag, text
from bowling.show.records import Records

Bowlers = Bowler | Mapping[str, Bowler]  # One model for all, or one for each name.
Handicaps = Mapping[str, int]  # A player who is left out has none.


class ScoreChance(NamedTuple):
    score: int
    chance: float


class Distribution(Records[ScoreChance]):
    """The chance of each score from 0 to the best, at that index."""

    @property
    def mean(self) -> float:
        return sum(score * chance for score, chance in self)

    def __str__(self) -> str:
        so_far = list(accumulate(chance for _, chance in self))
        low, high = (bisect_left(so_far, share) for share in (0.05, 0.95))
        return (
            f"Final score: mean {self.mean:.1f}, and at least 9 games in 10 from {low} to {high}."
        )

    def _repr_html_(self) -> str:
        return tag("p", text(self))


class Odds(NamedTuple):
    """A player's chance to win outright, and to share first place, after so many balls."""

    ball: int
    name: str
    win: float
    tie: float


def final_scores(
    bowler: Bowler, rolls: Iterable[int] = (), *, rules: Rules | None = None
) -> Result[Distribution, BowlingError]:
    """How a bowler's game may end, from the start or from the rolls so far.

    Unless others are given, the rules are those of a `BowlingGame`, or else the bowler's own.

    >>> round(final_scores(Bowler.uniform()).unwrap().mean, 4)
    91.4127
    """
    if rules is None:
        bowlers_own = bowler.rules if isinstance(bowler, Bowler) else TEN_PIN
        rules = rolls.rules if isinstance(rolls, BowlingGame) else bowlers_own
    if error := problem_with_odds(bowler, rules):
        return Failure(error)
    return validate(rolls, rules).map(lambda game: distribution(bowler, game.rolls, game.rules))


def match_odds(
    match: Match, bowlers: Bowlers, *, handicaps: Handicaps | None = None
) -> Result[Records[Odds], BowlingError]:
    """Each player's chance to win or tie, as the match stands. A handicap is added to the score."""
    return Result.do(
        Records(odds(match.players, each, extra))
        for each in models(match, bowlers)
        for extra in head_starts(match, handicaps)
    )


def odds_by_ball(
    match: Match, bowlers: Bowlers, *, handicaps: Handicaps | None = None
) -> Result[Records[Odds], BowlingError]:
    """The odds before the first ball, and after each ball in the order of play."""
    return Result.do(
        Records(one for players in replay(match) for one in odds(players, each, extra))
        for each in models(match, bowlers)
        for extra in head_starts(match, handicaps)
    )


def distribution(bowler: Bowler, rolls: Rolls, rules: Rules) -> Distribution:
    chances = rules.remembered(futures_of, most=16)(bowler)(1, rolls)
    scores = range(max_score((), rules=rules).unwrap() + 1)
    return Distribution(ScoreChance(n, float(chances.get(n, 0))) for n in scores)


def problem_with_odds(bowler: object, rules: Rules) -> BowlingError | None:
    return problem_with_bowler(bowler, rules) or rules.remembered(too_large_to_count)()


def odds(players: tuple[Player, ...], bowlers: list[Bowler], extra: list[int]) -> list[Odds]:
    """A player wins with a score if all the others are below it. Players are independent."""
    each = [
        p.rules.remembered(distribution, most=256)(bowler, p.rolls)
        for p, bowler in zip(players, bowlers, strict=True)
    ]
    below = [list(accumulate((chance for _, chance in one), initial=0.0)) for one in each]
    balls = sum(len(player.rolls) for player in players)

    def against_the_others(me: int, score: int) -> tuple[float, float]:
        """The chance that they are all below this score, and that the best of them equals it."""
        win, tie = 1.0, 0.0
        for n in (n for n in range(len(players)) if n != me):
            theirs = score + extra[me] - extra[n]
            lower = below[n][max(0, min(theirs, len(each[n])))]
            equal = each[n][theirs].chance if 0 <= theirs < len(each[n]) else 0
            win, tie = win * lower, tie * (lower + equal) + win * equal
        return win, tie

    def odds_of(me: int) -> Odds:
        ways = [(chance, *against_the_others(me, score)) for score, chance in each[me] if chance]
        win, tie = (sum(way[0] * way[part] for way in ways) for part in (1, 2))
        return Odds(balls, players[me].name, win, tie)

    return list(map(odds_of, range(len(players))))


def replay(match: Match) -> Iterable[tuple[Player, ...]]:
    """The players at the start and after each ball: frame by frame, in their order."""
    players = tuple(replace(player, rolls=()) for player in match.players)
    order = sorted(
        (at.frame, n)
        for n, p in enumerate(match.players)
        for at, _ in with_positions(p.rolls, p.rules)
    )
    yield players
    for _, n in order:
        rolls = match.players[n].rolls[: len(players[n].rolls) + 1]
        players = (*players[:n], replace(players[n], rolls=rolls), *players[n + 1 :])
        yield players


def models(match: Match, bowlers: Bowlers) -> Result[list[Bowler], BowlingError]:
    """The model of each player, in their order."""
    if not isinstance(match, Match):
        return Failure(BadModel(is_not(brief(match), "a Match")))
    found = Fold.collect([model_of(player, bowlers) for player in match.players], Success(()))
    return found.map(list)


def model_of(player: Player, bowlers: Bowlers) -> Result[Bowler, BowlingError]:
    """The model of one player, whose game must be legal."""
    found = entries_for(player.name, bowlers) if isinstance(bowlers, Mapping) else [bowlers]
    if len(found) != 1:
        how_many = "more than one" if found else "no"
        return Failure(BadModel(f"There is {how_many} Bowler for {player.name!r}."))
    (bowler,) = found
    if error := problem_with_odds(bowler, player.rules):
        return Failure(error)
    return player_of(player.name, player.rolls, player.rules).map(lambda _: bowler)


def head_starts(match: Match, handicaps: Handicaps | None) -> Result[list[int], BowlingError]:
    """The handicap of each player, in their order. A column of a table will do for the dict."""
    if handicaps is not None and not hasattr(handicaps, "keys"):
        return Failure(BadModel(is_not(brief(handicaps), "a dict of handicaps by name")))
    given = {} if handicaps is None else dict(handicaps)
    names = [player.name for player in match.players]
    strangers = [key for key in given if folded(str(key)) not in map(folded, names)]
    if strangers and not all(entries_for(name, given) for name in names):  # As in a whole league.
        return Failure(BadModel(f"The handicap of {brief(strangers[0])} is for no player here."))
    if twice := [name for name in names if len(entries_for(name, given)) > 1]:
        return Failure(BadModel(f"There is more than one handicap for {twice[0]!r}."))
    extra: list[Any] = [next(iter(entries_for(name, given)), 0) for name in names]
    for name, points in zip(names, extra, strict=True):
        if not isinstance(points, Real) or points % 1 != 0:
            return Failure(BadModel(is_not(brief(points), f"a whole handicap for {name!r}")))
    return Success([int(points) for points in extra])


def entries_for(name: str, by_name: Mapping[Any, Any]) -> list[Any]:
    """As on a sheet, Ann and ANN are one bowler. But the very same spelling comes first."""
    if name in by_name:
        return [by_name[name]]
    return [value for key, value in by_name.items() if folded(str(key)) == folded(name)]
