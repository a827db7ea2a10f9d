"""Which rule sets can be played. The limits keep every search over a game's futures short."""

from collections.abc import Iterator

from returns.result import Failure, Success, safe

from bowling.core.game import split_game
from bowling.core.kinds import Frame, Rolls
from bowling.core.position import position_of
from bowling.core.rules import Rules
from bowling.errors.quoting import brief, raised

ALLOWED = {
    "pins": range(1, 21),
    "frames": range(1, 31),
    "balls": range(1, 4),
    "strike_bonus": range(5),
    "spare_bonus": range(5),
}
LARGEST_SIZE = 2_000_000
POINTS = range(1001)


def problem_with(rules: Rules) -> str | None:
    """The first reason that these rules cannot be played, or None.

    >>> problem_with(Rules(no_tap=10))
    'In these rules, no_tap must be a whole number from 1 to 9, not 10.'
    """
    return bad_number(rules) or too_large(rules) or bad_earnings(rules)


def bad_number(rules: Rules) -> str | None:
    """The first number of the rules that is outside its limits.

    >>> bad_number(Rules()), bad_number(Rules(balls=4))
    (None, 'In these rules, balls must be a whole number from 1 to 3, not 4.')
    """
    problems = (outside(name, getattr(rules, name), allowed) for name, allowed in ALLOWED.items())
    problem = next(filter(None, problems), None)
    if problem or rules.no_tap is None:
        return problem
    if rules.pins == 1:
        return "In these rules, no_tap needs two pins or more."
    return outside("no_tap", rules.no_tap, range(1, rules.pins))


def outside(name: str, value: object, allowed: range) -> str | None:
    """The complaint about a value that is not one of the allowed whole numbers.

    >>> outside("pins", 1, range(1, 3)), outside("pins", True, range(1, 3))
    (None, 'In these rules, pins must be a whole number from 1 to 2, not True.')
    """
    if type(value) is int and value in allowed:
        return None
    wanted = f"a whole number from {allowed[0]} to {allowed[-1]}"
    return f"In these rules, {name} must be {wanted}, not {brief(value)}."


def too_large(rules: Rules) -> str | None:
    """The complaint about rules in which the frames can be bowled in too many ways.

    >>> too_large(Rules()), too_large(Rules(spare_bonus=4))
    (None, 'These rules are too large: ...')
    """
    size = rules.frames * (rules.pins + 1) ** rules.reach
    if size <= LARGEST_SIZE:
        return None
    return (
        f"These rules are too large: their size is {size:,}, and the limit is {LARGEST_SIZE:,}. "
        "Use fewer pins, fewer frames or a shorter bonus."
    )


def bad_earnings(rules: Rules) -> str | None:
    """Try a house rule on every frame now, so that it cannot fail in the middle of a game.

    >>> bad_earnings(Rules(earns=lambda frame: None))
    'In these rules, what Open(first=0, second=0) earns must be a whole number from 0 to 1000, ...'
    """
    frames = () if rules.earns is None else settled_frames((), rules)
    return next(filter(None, map(bad_points, frames)), None)


def bad_points(frame: Frame) -> str | None:
    """The complaint about a frame for which the rules give no sensible points.

    >>> from bowling import Open
    >>> bad_points(Open(1, 2, rules=Rules(earns=lambda frame: 1 // 0)))
    'In these rules, earns(Open(first=1, second=2)) raised ZeroDivisionError: ...'
    """
    match safe(lambda: frame.points)():
        case Failure(error):
            return f"In these rules, earns({frame}) raised {raised(error)}."
        case Success(points):
            return outside(f"what {frame} earns", points, POINTS)
    return None


def settled_frames(rolls: Rolls, rules: Rules) -> Iterator[Frame]:
    """Every frame that begins with these rolls, with every bonus that it can have.

    >>> list(settled_frames((9,), Rules()))[:2]
    [Open(first=9, second=0), Spare(first=9, second=1, bonus=(0,))]
    """
    game = split_game(rolls, rules)
    if game.frames and not game.frames[0].waits_for:
        return iter(game.frames[:1])
    legal = position_of(game).legal
    return (frame for pins in legal for frame in settled_frames((*rolls, pins), rules))
