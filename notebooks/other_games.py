"""Games for the rules of notebook 7, and a hunt for one that breaks a property."""

import random

AIMS = [*range(11), 9, 9, 10, 10, 10]


def games_of(rule):
    """Seeded games of a rule, which says by itself where frames and the game end.

    The early games are mostly gutter balls, so the first to break a property is a plain one.
    """
    dice = random.Random(0)
    for number in range(1200):
        bowled = dice.sample(range(12), k=1 + number // 100)
        frames = [dice.choices(AIMS, k=3) if n in bowled else (0, 0, 0) for n in range(12)]
        yield trimmed(rule, [own_balls(rule, aims) for aims in frames])


def own_balls(rule, aims):
    balls = ()
    for aim in aims:
        balls += (min(aim, 10 - sum(balls)),)
    return balls[: rule(balls)[0]]


def trimmed(rule, frames):
    """Ten frames, and as many more balls as the tenth borrows."""
    tenth, later = frames[9], frames[10] + frames[11]
    borrowed = sum(rule(tenth + probe) != rule((*tenth, 0, 0)) for probe in [(1, 0), (0, 1)])
    return sum(frames[:10], ()) + later[:borrowed]


def survives(holds, rules):
    """Print, for each rule, whether `holds(rule, rolls)` survives a search, or what breaks it."""
    for rule in rules:
        print(f"{rule.__name__}: {verdict(holds, rule)}")


def verdict(holds, rule):
    if rule((0, 0, 0)) is ...:
        return "not attempted yet"
    found = next((rolls for rolls in games_of(rule) if not holds(rule, rolls)), None)
    return f"broken by {found}" if found else "survives"
