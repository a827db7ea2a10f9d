"""Games for the rules of notebook 7, and a hunt for one that breaks a property."""

from hypothesis import strategies as st
from property_checks import smallest

AIM = st.sampled_from([*range(11), 9, 9, 10, 10, 10])


def games_of(rule):
    """A strategy for the games of a rule, which says by itself where frames and the game end."""
    return st.lists(st.tuples(AIM, AIM, AIM), min_size=12, max_size=12).map(
        lambda frames: trimmed(rule, [own_balls(rule, aims) for aims in frames])
    )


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
    found = smallest(games_of(rule), lambda rolls: not holds(rule, rolls))
    return f"broken by {found[0]}" if found else "survives"
