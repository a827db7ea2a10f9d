"""The fixed games that a scorer is tried on. The core says which balls are legal.

No game is made and then thrown away. A bowler has an aim for each box of the card. The ball knocks
down that many pins, or all that are standing if those are fewer. Other boxes are ignored.
"""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache

from bowling.core.position import Position, advance, start
from bowling.core.replay import position_after, with_each_ball
from bowling.core.rules import Rolls, Rules, first_frame
from bowling.testing.vocabulary import figures_of_first_frame

# A style is how many extra aims it has for a full rack, and how many for a miss.
STYLES = ((4, 2), (4, 30), (20, 0), (100, 0))
LAST_FRAME = (8, 2)  # Whatever the style, fill balls are common.
RANDOM_GAMES = 1000
CUT_SHORT = 10  # One random game in so many is also tried without its last ball.
MOST_PAIRS_ALONE = 100_000  # With more pairs of frames than this, several share a game.
MOST_PAIRS = 250_000  # Of more games than this, only a sample is tried.


def box(at: Position, rules: Rules) -> int:
    """The index of the box in which the next ball is written."""
    return rules.balls * (at.frame - 1) + at.ball - 1


class Box:
    """What the core says about a position. We bowl thousands of games, so we ask it just once."""

    def __init__(self, at: Position, rules: Rules) -> None:
        self.index, self.standing, self.is_over = box(at, rules), at.standing, at.is_over
        self.after = cache(lambda pins: rules.remembered(Box)(advance(at, pins)))


def choices(style: tuple[int, int], rules: Rules) -> list[Rolls]:
    """For each box, the aims that a bowler of this style picks from. Every count is among them."""

    def aims(full_racks: int, misses: int) -> Rolls:
        extra = sorted([(full_racks, rules.pins), (misses, 0)], reverse=True)
        return (*range(rules.pins + 1), *(pins for count, pins in extra for _ in range(count)))

    last = max(style, LAST_FRAME, key=sum)
    return [aims(*style)] * (rules.most_balls - rules.reach) + [aims(*last)] * rules.reach


def bowl(aims: Sequence[int], rules: Rules, at: Position | None = None) -> Rolls:
    """The game that these aims give, or the rest of it from a position.

    >>> bowl([10, 4, 7, 9] + [0] * 17, Rules())[:4]
    (10, 7, 3, 0)
    """
    here, rolls = rules.remembered(Box)(at or start(rules)), []
    while not here.is_over:
        pins = min(aims[here.index], here.standing)
        rolls.append(pins)
        here = here.after(pins)
    return tuple(rolls)


def aims_of(rolls: Rolls, rules: Rules) -> list[int]:
    """Aims from which `bowl` gives this game."""
    here, aims = rules.remembered(Box)(start(rules)), [0] * rules.most_balls
    for pins in rolls:
        aims[here.index] = pins
        here = here.after(pins)
    return aims


def gutters_from(at: Position, rules: Rules) -> Rolls:
    """The misses that finish a game."""
    return bowl([0] * rules.most_balls, rules, at)


def size(rolls: Rolls) -> tuple[int, Rolls, Rolls]:
    """What "smaller" means: fewer pins, and then the pins later in the game."""
    sizes = tuple(map(abs, rolls))
    return sum(sizes), sizes, rolls


def gutter_frames(count: int, rules: Rules) -> Rolls:
    return (0,) * rules.balls * count


def finished(rolls: Rolls, rules: Rules) -> Rolls:
    """The game that starts with these balls, and goes on with gutter balls."""
    return last_frames(rolls, rules.frames, rules)[0]


def last_frames(rolls: Rolls, count: int, rules: Rules) -> tuple[Rolls, int]:
    """The balls and the points of so many frames, which start with these rolls and then miss.

    >>> last_frames((10, 7), 1, Rules()), last_frames((10, 7), 3, Rules())
    (((10, 7, 0), 17), ((10, 7, 0, 0, 0), 24))
    """
    if count == 0:
        return (), 0
    first = (rolls + (0,) * rules.reach)[: rules.reach]
    own, borrowed, points = rules.remembered(figures_of_first_frame)(first)
    if len(rest := rolls[own:]) <= rules.reach:  # Many games have the same short ending.
        later, later_points = rules.remembered(last_frames)(rest, count - 1)
    else:
        later, later_points = last_frames(rest, count - 1, rules)
    balls = first[:own] + later if len(later) >= borrowed else first[: own + borrowed]
    return balls, points + later_points


def after_gutters(count: int, starts: Iterable[Rolls], rules: Rules) -> Iterator[tuple[Rolls, int]]:
    """For each start, the game that has it after so many gutter frames, and that game's score."""
    gutters, gutter_points = last_frames((), count, rules)  # A house rule may give them points.
    for rolls in starts:
        balls, points = last_frames(rolls, rules.frames - count, rules)
        yield gutters + balls, gutter_points + points


def ways_to_finish(at: Position, rules: Rules) -> Iterator[Rolls]:
    """Every way to bowl the rest of a frame."""
    if at.is_over:
        yield ()
    for pins in at.legal:
        after = advance(at, pins)
        rests = ways_to_finish(after, rules) if after.frame == at.frame else [()]
        yield from ((pins, *rest) for rest in rests)


def ways_to_bowl(frame: int, rules: Rules) -> list[Rolls]:
    return list(ways_to_finish(position_after(gutter_frames(frame - 1, rules), rules), rules))


def games_of_every_pair(rules: Rules) -> tuple[dict[Rolls, int], bool]:
    """Every frame with every bonus, and every pair of neighbouring frames, at every position.

    Each has its score. The flag is False if there were too many pairs to have them all.
    """
    last = ways_to_bowl(rules.frames, rules)
    inner = ways_to_bowl(1, rules) if rules.frames > 1 else []
    alone = ways_to_bowl(1, replace(rules, frames=1))  # Each frame with each bonus.
    games: dict[Rolls, int] = {}
    for count in range(rules.frames):
        games.update(after_gutters(count, alone, rules))

    has_room = len(inner) ** 2 * (rules.frames - 2) <= MOST_PAIRS_ALONE
    is_whole = len(inner) * (len(inner) + len(last)) <= MOST_PAIRS
    dice = random.Random(0)
    for one in inner:
        share = 1 if is_whole else MOST_PAIRS / (len(inner) * (len(inner) + len(last)))
        others, lasts = (dice.sample(ways, round(len(ways) * share)) for ways in (inner, last))
        games.update(after_gutters(rules.frames - 2, [one + other for other in lasts], rules))
        if has_room:
            pairs = [one + other for other in others]
            for count in range(rules.frames - 2):
                games.update(after_gutters(count, pairs, rules))
        else:  # One, other, one, other: so the pair stands at every second position.
            turns = (([one, other] * rules.frames)[: rules.frames - 1] for other in others)
            games.update(after_gutters(0, (sum(frames, ()) for frames in turns), rules))
    return games, is_whole


def games_of_every_total(rules: Rules) -> dict[Rolls, int]:
    """A game for each total that the rules allow. The count of games knows which balls reach it."""
    from bowling.explore.counting import futures, too_large_to_count  # Slow to import.

    if too_large_to_count(rules):
        return {}
    dice, points_from = random.Random(0), futures(lambda at, pins: 1, rules)

    @cache
    def size_and_points(balls: Rolls) -> tuple[int, int | None]:
        frame = first_frame(balls, rules)
        return frame.size, frame.points

    def rest_of_game(number: int, balls: Rolls, points: int) -> Iterator[Rolls]:
        """Each way to earn the points from frame `number` on, which begins with `balls`."""
        own, earned = size_and_points(balls) if balls else (0, None)
        if number > rules.frames:
            yield from [balls] if points == 0 else []
        elif earned is not None:
            for later in rest_of_game(number + 1, balls[own:], points - earned):
                yield balls[:own] + later
        elif points in points_from(number, balls):
            longer = with_each_ball(balls, rules)
            dice.shuffle(longer)
            for more in longer:
                yield from rest_of_game(number, more, points)

    return {next(rest_of_game(1, (), total)): total for total in sorted(points_from(1, ()))}


def random_games(rules: Rules, count: int = RANDOM_GAMES) -> list[Rolls]:
    """Whole games in several styles, from a seed, so the same on every run."""
    dice = random.Random(0)
    bowlers = (rules.remembered(choices)(dice.choice(STYLES)) for _ in range(count))
    games = {bowl([dice.choice(aims) for aims in bowler], rules) for bowler in bowlers}
    return sorted({*games, bowl([rules.pins] * rules.most_balls, rules)}, key=size)


def bad_games(rules: Rules) -> list[Rolls]:
    """Games with just one thing wrong: a ball too low, too high or too late, or too few balls."""
    games: set[Rolls] = set()
    for n in range(rules.frames):
        gutters, ways = gutter_frames(n, rules), ways_to_bowl(n + 1, rules)
        games |= {
            (*finished(gutters + way, rules), more) for way in ways for more in (0, rules.pins)
        }
        for begun in {gutters + way[:count] for way in ways for count in range(len(way))}:
            rest = finished(begun, rules)[len(begun) + 1 :]
            too_many = range(position_after(begun, rules).standing + 1, rules.pins + 2)
            games |= {begun, *((*begun, bad, *rest) for bad in (-1, *too_many))}
    games |= {game[:-1] for game in random_games(rules)[::CUT_SHORT]}
    return sorted(games, key=size)
