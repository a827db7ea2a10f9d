"""A second opinion, of another design: no frames, no recursion and no looking ahead.

It goes ball by ball, as a scoring machine does, and keeps a list of the bonuses that are still
owed. It imports nothing from the package, and reads only the numbers of a rule set.
"""

from types import SimpleNamespace

TEN_PIN = SimpleNamespace(
    pins=10, frames=10, balls=2, strike_bonus=2, spare_bonus=1, no_tap=None, earns=None
)


def judge(rolls, rules=TEN_PIN):
    """The score, or "illegal" or "unfinished". The one house rule it knows is current-frame."""
    total, owed, frame, ball, standing = 0, [], 1, 1, rules.pins
    for pins in rolls:
        is_fill = frame > rules.frames
        if (is_fill and not owed) or type(pins) is not int or not 0 <= pins <= standing:
            return "illegal"
        if ball == 1 and rules.no_tap and pins >= rules.no_tap:
            pins = rules.pins
        total += pins * (len(owed) + (not is_fill))
        owed = [count - 1 for count in owed if count > 1]
        standing -= pins
        if standing == 0 and not is_fill and ball <= 2:
            bonus = rules.strike_bonus if ball == 1 else rules.spare_bonus
            owed += [bonus] if bonus else []
            if rules.earns:
                total += 2 * pins if ball == 1 else rules.pins - pins
        if standing == 0 or ball == rules.balls:
            frame, ball, standing = frame + 1, 1, rules.pins
        else:
            ball += 1
    return total if frame > rules.frames and not owed else "unfinished"


def every_start(rules):
    """Every legal sequence of balls, finished or not, found by asking `judge` alone."""
    found = [()]
    for rolls in found:
        longer = ((*rolls, pins) for pins in range(rules.pins + 1))
        found += [one for one in longer if judge(one, rules) != "illegal"]
    return found


def every_game(rules):
    return [rolls for rolls in every_start(rules) if judge(rolls, rules) != "unfinished"]
