"""A game with its frames laid out, and the words that bowlers have for what happens in it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from bowling.core.frames import split
from bowling.core.rules import (
    TEN_PIN,
    Frame,
    Frames,
    Open,
    Rolls,
    Rules,
    Spare,
    Strike,
    first_frame,
)
from bowling.testing.arguments import legal_game


class PlayedGame(NamedTuple):
    """Balls after the last frame are bowled as if more frames followed. Those frames are `fill`."""

    rolls: Rolls
    frames: Frames
    fill: Frames
    rules: Rules


def split_game(rolls: Rolls, rules: Rules = TEN_PIN) -> PlayedGame:
    """The frames of legal rolls.

    >>> game = split_game((10, 7, 2), Rules(frames=1))
    >>> game.frames, game.fill
    ((Strike(bonus=(7, 2)),), (Open(first=7, second=2),))
    """
    racks = split(rolls, len(rolls), rules)
    return PlayedGame(rolls, racks[: rules.frames], racks[rules.frames :], rules)


def frame_figures(rolls: Rolls, rules: Rules) -> Iterator[tuple[int, int, int]]:
    """For each frame begun: how many balls are its own, how many it borrows, and its points.

    An exam has 50,000 games, but only a few hundred different frames. So we remember those.

    >>> list(frame_figures((10, 7, 2), Rules()))
    [(1, 2, 19), (2, 0, 9)]
    """
    figures_of = rules.remembered(figures_of_first_frame)
    for _ in range(rules.frames):
        if not rolls:
            return
        figures = figures_of(rolls[: rules.reach])
        yield figures
        rolls = rolls[figures[0] :]


def figures_of_first_frame(balls: Rolls, rules: Rules) -> tuple[int, int, int]:
    frame = first_frame(balls, rules)
    return frame.size, len(frame.bonus), int(frame.points or 0)


def final_total(rolls: Sequence[int], rules: Rules) -> int:
    """The score of a game that is known to be legal."""
    return sum(points for _, _, points in frame_figures(tuple(rolls), rules))


def own_balls(rolls: Rolls, rules: Rules) -> list[Rolls]:
    """The rolls of each frame, and after them the fill balls. A no-tap strike keeps its count.

    >>> own_balls((9, 7, 3, 4), Rules(frames=2, no_tap=9))
    [(9,), (7, 3), (4,)]
    """
    pieces, start = [], 0
    for own, _, _ in frame_figures(rolls, rules):
        pieces.append(rolls[start : start + own])
        start += own
    return [*pieces, rolls[start:]]


def labels(rolls: Iterable[int], *, rules: Rules = TEN_PIN) -> Counter[str]:
    """What happens in a game, and how often. The names suit `event`, and the counts `target`.

    >>> labels([10, 10, 0, 10])
    Counter({'strike': 2, 'double': 1, 'spare': 1, 'gutter spare': 1})
    >>> labels([10] * 12)["turkey"], labels([10] * 12)["ends in strike, strike, strike"]
    (10, 1)
    """
    legal = legal_game("rolls", rolls, rules)
    game = split_game(legal.rolls, rules)
    found = Counter(label for _, label in frame_labels(game))
    if legal.at.is_over:
        found[f"ends in {', '.join(map(kind_of, (game.frames[-1], *game.fill)))}"] += 1
    return found


def frame_labels(game: PlayedGame) -> Iterator[tuple[int, str]]:
    """Each label, after the number of the frame where it begins. A run goes on into fill balls."""
    racks = game.frames + game.fill
    for number, _ in enumerate(game.frames, start=1):
        for label in labels_of_first(racks[number - 1 :]):
            yield number, label


def labels_of_first(frames: tuple[Frame, ...]) -> list[str]:
    match frames:
        case (Strike(), Strike(), Strike(), *_):
            return ["strike", "double", "turkey"]
        case (Strike(), Strike(), *_):
            return ["strike", "double"]
        case (Strike(), *_):
            return ["strike"]
        case (Spare(first=0), *_):
            return ["spare", "gutter spare"]
        case (Spare(), *_):
            return ["spare"]
        case (Open() as frame, *_):
            return ["open"] if any(frame.balls) else ["open", "gutter frame"]
    return []


def kind_of(rack: Frame) -> str:
    """A last frame, or a rack of fill balls. The game may end before all its balls are bowled."""
    return type(rack).__name__.lower() if isinstance(rack, Strike | Spare) else "open"
