"""Games, errors, average and high game for each player, kept in constant space per player."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from bowling.show.columns import fit

NAME_COLUMNS = 24


class Tally(NamedTuple):
    games: int = 0
    errors: int = 0
    pins: int = 0
    high: int = 0

    def add(self, score: int | None) -> "Tally":
        """The tally with one more game, which has no score if it is an error."""
        games, errors, pins, high = self
        if score is None:
            return Tally(games + 1, errors + 1, pins, high)
        return Tally(games + 1, errors, pins + score, max(high, score))


def summary(tallies: Mapping[str | None, Tally]) -> Iterator[str]:
    """The lines of the table. The average is of the games that have a score."""
    yield f"{'Player':{NAME_COLUMNS}}   Games  Errors  Average  High"
    for name, (games, errors, pins, high) in tallies.items():
        scores = f"{pins / (games - errors):7.2f}  {high:4}" if games > errors else "      -     -"
        yield f"{fit(name or '(no name)', NAME_COLUMNS)}  {games:6}  {errors:6}  {scores}"
