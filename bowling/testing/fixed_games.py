"""The fixed games that a scorer is tried on. The core says which balls are legal.

No game is made and then thrown away. A bowler has an aim for each box of the card. The ball knocks
down that many pins, or all that are standing if those are fewer. Other boxes are ignored.
"""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from bowling.core.position import Position, advance, start
from bowling.core.replay import position_after, with_each_ball, with_positions
from bowling.core.rules import Rolls, Rules, first_frame
from bowling.testing.vocabulary import frame_figures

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
    at, rolls = at or start(rules), []
    while not at.is_over:
        rolls.append(min(aims[box(at, rules)], at.standing))
        at = advance(at, rolls[-1])
    return tuple(rolls)


def aims_of(rolls: Rolls, rules: Rules) -> list[int]:
    """Aims from which `bowl` gives this game."""
    written = {box(at, rules): pins for at, pins in with_positions(rolls, rules)}
    return [written.get(n, 0) for n in range(rules.most_balls)]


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
    return finished_and_scored(rolls, rules)[0]


def finished_and_scored(rolls: Rolls, rules: Rules) -> tuple[Rolls, int]:
    padded = rolls + (0,) * rules.most_balls
    end = length = total = 0
    for own, borrowed, points in frame_figures(padded, rules):
        end, total = end + own, total + points
        length = max(length, end + borrowed)
    return padded[:length], total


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
    before = [gutter_frames(count, rules) for count in range(rules.frames)]
    alone = ways_to_bowl(1, replace(rules, frames=1))  # Each frame with each bonus.
    starts = [gutters + balls for gutters in before for balls in alone]

    has_room = len(inner) ** 2 * (rules.frames - 2) <= MOST_PAIRS_ALONE
    is_whole = len(inner) * (len(inner) + len(last)) <= MOST_PAIRS
    dice = random.Random(0)
    for one in inner:
        share = 1 if is_whole else MOST_PAIRS / (len(inner) * (len(inner) + len(last)))
        others, lasts = (dice.sample(ways, round(len(ways) * share)) for ways in (inner, last))
        starts += [before[-2] + one + other for other in lasts]
        if has_room:
            starts += [gutters + one + other for gutters, other in product(before[:-2], others)]
        else:  # One, other, one, other: so the pair stands at every second position.
            starts += [
                sum(([one, other] * rules.frames)[: rules.frames - 1], ()) for other in others
            ]
    return dict(finished_and_scored(start, rules) for start in starts), is_whole


def games_of_every_total(rules: Rules) -> dict[Rolls, int]:
    """A game for each total that the rules allow. The count of games knows which balls reach it."""
    from bowling.explore.counting import futures, too_large_to_count  # Slow to import.

    if too_large_to_count(rules):
        return {}
    dice, points_from = random.Random(0), futures(lambda at, pins: 1, rules)

    def rest_of_game(number: int, balls: Rolls, points: int) -> Rolls:
        """The balls from frame `number` on, which begin with `balls` and earn so many points."""
        if number > rules.frames:
            return balls
        if balls and (frame := first_frame(balls, rules)).points is not None:
            later = rest_of_game(number + 1, balls[frame.size :], points - frame.points)
            return balls[: frame.size] + later
        longer = with_each_ball(balls, rules)
        dice.shuffle(longer)
        fitting = next(more for more in longer if points in points_from(number, more))
        return rest_of_game(number, fitting, points)

    return {rest_of_game(1, (), total): total for total in sorted(points_from(1, ()))}


def random_games(rules: Rules, count: int = RANDOM_GAMES) -> list[Rolls]:
    """Whole games in several styles, from a seed, so the same on every run."""
    dice = random.Random(0)
    bowlers = (choices(dice.choice(STYLES), rules) for _ in range(count))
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
